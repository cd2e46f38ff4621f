name: Decision trees
retired: [parent-and-child]  # its second gap, which the first gave away

topics:
  - id: questions
    title: Sorting toys by asking questions
    needs: [classification-metrics/basics]
    lesson:
      - say: >-
          Here are the 20 toys again, all in one pile. Now ● is a dinosaur, and ▲ any other toy. How
          could you find the dinosaurs, if you may only ask questions with a yes or a no?
        example: {name: tree, splits: 0, show: [piles], controls: []}
      - say: >-
          Ask each toy: "Is your tail 8 cm or less?" One pile becomes two tidier ones. That is a
          **split**. `tail_cm ≤ 8` means "a tail of at most 8 cm".
        example: {splits: 1}
      - say: >-
          The 8 is the **cut**. Here each mark is a toy, placed by its tail. Move the cut until the
          left pile has four toys, and no dinosaur. A pile of one kind is **pure**.
        example: {name: gini-split, cut: 8, show: [cases], controls: [cut]}
        goal: left = 4 and left_gini = 0
        why: One step further, and the baby dinosaur would spoil it.
      - say: >-
          Draw the split from the top down. "●7 ▲3" means 7 dinosaurs and 3 other toys. Each pile
          guesses its commonest class, so a few toys are called wrongly.
        example: {name: tree, splits: 1, show: [tree, mistakes], controls: []}
      - say: Now we ask the long-tailed pile a second question. What happens to the number wrong?
        example: {controls: [splits]}
        predict: {set: {splits: 2}, watch: wrong, called: The number wrong}
        why: The crocodile and the dragon now have a pile of their own, with poor diplodocus.
      - say: >-
          This is a **decision tree**, and each pile is a **node**. The **root** is at the top. A
          **parent** is split into **children**. A **leaf** is not split. Light up the leaves.
        example: {view: parts, part: root, show: [tree], controls: [part]}
        goal: lit = leaves
        why: >-
          A node with all below it is a **branch**, or **sub-tree**. The left one says "other"
          twice, but one of those piles is pure, and so surer.
      - say: >-
          To guess a toy's class, start at the root and answer each question. Take the crocodile all
          the way down to a leaf.
        example: {view: follow, row: 4, depth: 2, asked: 0, show: [tree], controls: [asked]}
        goal: asked = 2
        why: Its tail is too long even for most dinosaurs, so the leaf says "other". Right!
      - say: >-
          A tree learns from rows whose label, or **target**, is known: **supervised** learning.
          Here are 150 real iris flowers, of three kinds, with their petals measured. Add splits
          until at most 6 are wrong.
        example:
          view: grow
          data: iris
          splits: 0
          row: null
          depth: null
          asked: null
          controls: [splits]
          show: [tree, mistakes]
        goal: wrong <= 6
        why: Two questions about a petal sort 144 of the 150. But how does a tree choose them?

  - id: gini
    title: Finding the best question
    needs: [questions]
    lesson:
      - say: >-
          A good question makes tidy piles, so we need to measure a jumble. Shut your eyes, take a
          toy from this box, put it back, and take one again. Were they different kinds?
        example: {name: impurity, story: toys, dinosaurs: 6, bears: 2, show: [box], controls: []}
      - say: >-
          The chance that they differ is the **Gini impurity**. Now four more bears climb in. What
          happens to it?
        example: {show: [box, meter], controls: [bears]}
        predict: {set: {bears: 6}, watch: gini}
        why: Half and half is the worst jumble of two kinds. The picks differ every other time.
      - say: Make the Gini impurity 0.
        example: {controls: [dinosaurs, bears]}
        goal: gini = 0
        why: In a pure box, two picks never differ.
      - say: >-
          Call a kind's share p. Two picks match with chance Σp², where Σ means "add up over the
          kinds". That is the **purity**, and the impurity is 1 minus it.
        example: {bears: 2, show: [box, table, working], controls: []}
      - say: >-
          A split makes two piles. Its **weighted Gini** is their average, the bigger pile counting
          for more. Move the cut to make it as low as you can.
        example: {name: gini-split, cut: 15.5, show: [cases, meter], controls: [cut]}
        goal: gini = best
        why: >-
          (10 × 0.18 + 10 × 0.42) / 20 = 0.30. Cutting off one toy, as at the start, hardly helps.
      - say: >-
          A tree scores every cut, and takes the lowest point. It does so for each feature. If it
          tries teeth in place of tails, what happens to the lowest score?
        example: {cut: null, show: [curve], controls: [feature]}
        predict: {set: {feature: teeth}, watch: best, called: The lowest Gini}
        why: Sharks have teeth too. Tails score lower, so the tree asks about tails first.
      - say: >-
          It then does the same in each child. This recipe is called **CART**. With two rounds of
          questions it gets 3 toys wrong. Do as well: choose a first question, and then another, or
          a stop, for each answer.
        example: {name: tree, view: build, show: [tree], controls: [first, left, right]}
        goal: wrong <= cart_wrong
        why: Next, see CART's own tree beside yours, both written a node to a line.
      - say: >-
          CART is **greedy**: it takes the best question for now, and never looks ahead. This first
          question looks poor. Choose the next two, and beat CART.
        example: {first: height_cm ≤ 4, show: [tree, cart], controls: [left, right]}
        goal: wrong < cart_wrong
        why: Asking about height first lets each pile have its own cut for tails.
      - say: >-
          Last, the irises again, by their petals and their sepals (outer petals). Find the feature
          and the cut that CART would begin with.
        example:
          name: gini-split
          data: iris
          feature: sepal_length
          show: [cases, meter]
          controls: [feature, cut]
        goal: gini = best_of_all
        why: One cut on a petal gives a whole kind of flower a pure pile of its own.

  - id: overfitting
    title: Learning the toys by heart
    needs: [gini]
    lesson:
      - say: >-
          A toy shop lends us 40 training toys, drawn by tail and height. Dinosaurs are mostly
          long-tailed and tall, but a few odd toys break the rule.
        example: {name: overfitting, depth: 0, show: [map], controls: []}
      - say: >-
          Each question draws a line, and each box is a leaf. A tree's **depth** is the most
          questions that any toy is asked. Raise it until there are three leaves.
        example: {controls: [depth]}
        goal: leaves = 3
        why: Tall, and with a long tail. That is nearly the whole truth about dinosaurs.
      - say: Now let it go on to depth 5. What happens to the number of training toys it gets wrong?
        example: {depth: 2}
        predict: {set: {depth: 5}, watch: training_wrong, called: The number wrong}
        why: Every odd toy has been given a little box. The tree looks perfect.
      - say: >-
          But we **held out** 40 more toys under the bed, as **validation** rows. At depth 2, just
          one is wrong (×). What happens to that number at depth 5?
        example: {depth: 2, show: [map, new]}
        predict: {set: {depth: 5}, watch: validation_wrong, called: The number wrong}
        why: The little boxes fit accidents, or **noise**, and new toys fall into them.
      - say: >-
          That is **overfitting**: ever better on the training rows, and worse on new ones. Too
          small a tree **underfits**, and is poor on both. Find the best depth.
        example: {show: [curves, errors]}
        goal: validation_wrong = fewest_wrong
        why: We chose by the validation rows, so a fair final mark needs fresh **test** rows.
      - say: >-
          Limits that stop growth are **pre-pruning**. One is a `max_depth`, here 3. Raise Leaf
          (`min_samples_leaf`), a leaf's fewest rows, until none has just one.
        example:
          name: tree
          view: limits
          data: toys
          max_depth: 3
          min_samples_leaf: 1
          show: [tree]
          controls: [min_samples_leaf]
        goal: smallest_leaf > 1
        why: A whole number counts rows. A fraction, such as 0.1, is a share of all the rows.
      - say: >-
          Split (`min_samples_split`) keeps small piles whole, and Leaves (`max_leaf_nodes`) limits
          the leaves. Use either to get a tree of four leaves.
        example: {min_samples_leaf: null, controls: [min_samples_split, max_leaf_nodes]}
        goal: leaves = 4
        why: With only a few leaves to spend, a tree makes its most useful splits first.
      - say: >-
          Real data does the same. This tree tells harmless tumours from cancers. Find the depth
          with the fewest validation rows wrong.
        example:
          name: overfitting
          data: breast_cancer
          depth: 0
          show: [curves, errors]
          controls: [depth]
        goal: validation_wrong = fewest_wrong
        why: Deeper trees go on gaining on the training rows, and on those alone.

  - id: regression
    title: Trees that guess a number
    needs: [overfitting, classification-metrics/four-piles]
    lesson:
      - say: >-
          So far we have guessed a class: **classification**. The same questions can guess a number,
          such as a toy's weight. That is **regression**. CART, Classification And Regression Trees,
          does both.
        example: {name: regression-tree, view: kinds, show: [tree], controls: []}
      - say: >-
          Each leaf guesses the **mean**, or average, of its training toys. Here are ten toys, with
          their grams. Add leaves until there are three.
        example: {data: toy_weights, view: tree, leaves: 1, show: [piles], controls: [leaves]}
        goal: leaves = 3
        why: Each pile now holds toys of about the same weight.
      - say: >-
          Drawn against height, each leaf is one flat step. A tree follows a slope like a staircase.
        example: {leaves: 3, show: [steps, tree]}
      - say: >-
          A good split leaves each pile bunched up. **Variance** measures the spread. What happens
          to it, if we split all 20 toys by tail in place of height?
        example:
          name: split
          data: toy_weights
          criterion: variance
          feature: height_cm
          show: [spread]
          controls: [feature]
        predict: {set: {feature: tail_cm}, watch: variance}
        why: The giraffe and the lizard both have short tails, so light and heavy stay mixed.
      - say: >-
          Variance is the mean squared distance from the pile's mean. Weight the piles by size, as
          for Gini. The largest fall, or **variance reduction**, wins.
        example: {feature: height_cm, show: [table, working], controls: []}
      - say: >-
          To judge the tree, square its miss on each held-out toy, and add up. That is the **SSE**,
          the sum of squared errors. Find the size with the least.
        example:
          name: regression-tree
          data: toy_weights
          leaves: 1
          show: [steps, curves]
          controls: [leaves]
        goal: sse = best_sse
        why: More leaves than four only learn the training toys by heart.
      - say: >-
          These are 4,177 real sea snails, whose rings tell their age. What happens to the held-out
          SSE as one leaf becomes six?
        example: {data: abalone, view: tree, show: [steps]}
        predict: {set: {leaves: 6}, watch: sse}
        why: Longer snails are older, and six steps follow that far better than one.

  - id: pruning
    title: Snipping a tree back
    needs: [overfitting]
    lesson:
      - say: >-
          A gardener lets a tree grow, and then snips it. Here is a tree for the shop's toys, a node
          to a line. Each leaf shows how many validation toys it gets wrong.
        example: {name: pruning, view: snip, show: [tree], controls: []}
      - say: >-
          Snipping branch D turns it back into one leaf. What happens to the number of validation
          toys that are wrong?
        example: {show: [tree, errors], controls: [d]}
        predict: {set: {d: snip}, watch: validation_wrong, called: The number wrong}
        why: D and E were there for one odd training toy, and they misled five new ones.
      - say: >-
          This is **pruning**, or **post-pruning**: grow, then cut what does not pay. Snip on, to
          the tree with the fewest validation toys wrong.
        example: {controls: [a, b, c, d, e]}
        goal: validation_wrong = fewest_wrong
        why: Three leaves are enough. A and B hold the real rule, so snipping them hurts.
      - say: >-
          Why not just stop early? In this box, dinosaurs are big and green, or small and red.
          Neither size nor colour helps alone, a puzzle called **XOR**. Together they are perfect.
        example: {view: xor, d: null, price: 0, show: [late], controls: []}
      - say: >-
          A split's **gain** is the Gini that it removes, times its rows. The left tree stops below
          a **minimum gain**, its price. At 10, what happens to its number of leaves?
        example: {show: [early, late], controls: [price]}
        predict: {set: {price: 10}, watch: early_leaves, called: The number of leaves}
        why: Its first split gains 0, so it quits. Pruning judges all three together.
      - say: After the price, the splits are worth −10, +20 and +20. Raise it until pruning quits too.
        example: {show: [late]}
        goal: late_leaves = 1
        why: At a price of 20, three splits cost the 60 that they gain.
      - say: >-
          CART charges a price α ("alpha") for each leaf: **cost-complexity pruning**. As α rises,
          the weakest branch goes at each step. Go to the best step, ◉.
        example: {view: path, price: null, step: 0, show: [curves], controls: [step]}
        goal: error = best_error
        why: Three leaves again. α is usually given for one row, so its numbers are small.
      - say: >-
          With no rows to spare, **cross-validation** holds out each fifth of them in turn, and
          averages the five errors. Find its best step for real tumours.
        example: {data: breast_cancer, judge: cross-validation, show: [curves]}
        goal: error = best_error
        why: That is all of CART. It grows, prunes step by step, and keeps the best.

  - id: entropy
    title: Surprise and information
    needs: [gini]
    lesson:
      - say: >-
          Here is another way to measure a jumble. Pull a toy from this box. Will it surprise you?
          Not a bit. **Entropy** is the surprise that you can expect, so here it is 0.
        example:
          name: impurity
          story: toys
          focus: entropy
          dinosaurs: 4
          bears: 0
          show: [box, meter]
          controls: []
      - say: Entropy is counted in **bits**. One bit is the doubt in the toss of a coin. Make 1 bit.
        example: {controls: [bears]}
        goal: entropy = 1
        why: With as many bears as dinosaurs, a pick is just like a toss.
      - say: Now four cars and four balls go in too. What happens to the entropy?
        example: {bears: 4, controls: [cars, balls]}
        predict: {set: {cars: 4, balls: 4}, watch: entropy}
        why: It takes two yes-or-no questions to tell four kinds apart, so that is 2 bits.
      - say: >-
          A kind with share p brings −log₂ p bits of surprise: 1 for a half, 2 for a quarter, 3 for
          an eighth. Entropy is the average surprise.
        example:
          dinosaurs: 6
          bears: 2
          cars: 0
          balls: 0
          show: [box, table, working]
          controls: []
      - say: >-
          I hide one of our 20 toys, and give you a clue: its tail. The surprise that a clue takes
          away is its **information gain**, here 0.3 bits. What happens to the gain if the clue is
          its squeak?
        example:
          name: split
          data: toy_clues
          criterion: gain
          feature: tail
          show: [branches]
          controls: [feature]
        predict: {set: {feature: squeaks}, watch: gain}
        why: Both piles have the same mix as the whole box, so the squeak tells you nothing.
      - say: >-
          Gain is the parent's entropy, minus the children's entropy weighted by their sizes. The
          highest gain wins.
        example: {feature: tail, show: [branches, working], controls: []}
      - say: >-
          Stick a random number on each toy, as an ID. It means nothing, but each value makes a
          pile. Give it more values, until it fools the tree.
        example: {feature: ID, ids: 2, show: [ranking, branches], controls: [ids]}
        goal: id_wins = 1
        why: Tiny piles are pure by luck. Gain favours features with many values.
      - say: >-
          Last, the 2,201 people on the Titanic, and who died (●) or lived (▲). What happens to the
          gain if we ask about their sex in place of their age?
        example: {data: titanic, feature: age, ids: null, show: [branches, working], controls: [feature]}
        predict: {set: {feature: sex}, watch: gain}
        why: Nearly all were adults, so age parted few. Most women lived, and most men did not.

  - id: strengths
    title: What trees are good and bad at
    needs: [regression]
    lesson:
      - say: >-
          A tree is **interpretable**, a glass box: you can read why it answers as it does. Find a
          toy that it gets wrong.
        example:
          name: tree
          view: follow
          depth: 2
          row: 5
          show: [tree, sentence]
          controls: [row]
        goal: is_wrong = 1
        why: The lit path is the whole reason, even for a mistake.
      - say: >-
          It also hints at what matters. A feature's **importance** is its share of all the impurity
          that the splits remove.
        example: {view: importance, data: toys, row: null, show: [tree, importance], controls: []}
      - say: >-
          Now we measure the tails in millimetres, so each number is ten times as large. What
          happens to the Gini of the best cut?
        example: {name: gini-split, times: 1, show: [curve], controls: [times]}
        predict: {set: {times: 10}, watch: best, called: The lowest Gini}
        why: Only the order of the toys matters, so features need no **scaling**.
      - say: >-
          An **outlier** is a value far from the rest. In a target it does harm. Make the shark
          heavier, until it drags a cut.
        example:
          name: regression-tree
          data: toy_weights
          view: tree
          leaves: 3
          show: [steps]
          controls: [outlier]
        goal: cuts_moved > 0
        why: Misses are squared, so one big miss outweighs many small ones.
      - say: >-
          Trees are **unstable**. Lose a few toys, and other questions win. Lose enough of them to
          change the answer for two toys.
        example:
          name: overfitting
          view: fresh
          data: toys
          depth: 2
          sample: 4
          lost: 0
          show: [map]
          controls: [lost]
        goal: differ >= 2
        why: To vary trees on purpose, `max_features` lets each split see only a few random features.
      - say: >-
          A tree is **non-parametric**: it has no set shape, and grows with the data. But each cut
          is level or upright. What happens to the leaves, as it chases this slope to depth 5?
        example: {view: diagonal, data: null, sample: null, lost: null, controls: [depth]}
        predict: {set: {depth: 5}, watch: leaves, called: The number of leaves}
        why: It takes a whole staircase to copy one slanted line.
      - say: >-
          Real tables are untidy. These penguins have numbers, **categories** such as their island,
          and missing values. One tree takes them all, as each question is about one feature.
        example: {name: tree, data: penguins, splits: 3, show: [tree], controls: [splits]}

  - id: gain-ratio
    title: Gain ratio, ID3 and C4.5
    needs: [entropy, pruning, strengths]
    extra: true
    lesson:
      - say: >-
          CART is not the only recipe. **ID3** takes the question with most information gain, makes
          a pile for every answer, and never snips. See its three piles by colour.
        example: {name: algorithms, data: toy_clues, algorithm: id3, show: [tree], controls: []}
      - say: >-
          That makes it easy to fool. Give each toy its own ID, and the piles are all pure. What
          happens to the ID's gain, as it goes from 5 values to 20?
        example:
          name: split
          data: toy_clues
          criterion: gain
          feature: ID
          ids: 5
          show: [ranking]
          controls: [ids]
        predict: {set: {ids: 20}, watch: gain}
        why: It is the highest gain possible, and no help at all with a new toy.
      - say: >-
          So charge for making many piles. **Gain ratio** divides the gain by the entropy of the
          piles' sizes, the **split information**. What happens to the ID's score?
        example: {controls: [criterion]}
        predict: {set: {criterion: gain-ratio}, watch: score}
        why: Twenty piles divide it by 4.32, and two equal piles only by 1. Tails win again.
      - say: Here is that sum for colour, which makes three piles.
        example: {feature: colour, ids: null, show: [table, working], controls: []}
      - say: >-
          **C4.5**, ID3's successor, takes the best ratio among splits of at least average gain. It
          also cuts numbers in two, and prunes. Compare them on the same toys.
        example:
          name: algorithms
          data: toy_clues
          algorithm: c45
          rival: id3
          show: [tree, rival]
          controls: []
      - say: >-
          It prunes with no validation rows, by fearing more errors than it saw. On the irises,
          lower its **confidence** until it keeps only 4 leaves.
        example:
          data: iris
          rival: null
          focus: pruning
          confidence: 0.5
          show: [trait]
          controls: [confidence]
        goal: leaves = 4
        why: This is **pessimistic pruning**. It trusts small leaves least.
      - say: >-
          Here it sorts penguins. One with a missing value goes down every branch, in fractions.
          That is why some of these counts are not whole.
        example: {data: penguins, focus: gaps, confidence: null, show: [tree], controls: []}

  - id: chi-square
    title: Could it be luck? Chi-square
    needs: [entropy, regression]
    extra: true
    lesson:
      - say: >-
          Deal the toys into two piles of 10 with your eyes shut, and each should get about 4 of the
          8 dinosaurs: its fair share. Piles made by tail are far from that.
        example:
          name: split
          data: toy_clues
          criterion: chi-square
          feature: tail
          show: [expected]
          controls: []
      - say: >-
          **Chi-square**, or χ², says how far. For each count, take observed O minus expected E,
          square it, and divide by E. What happens to χ² for piles by squeak?
        example: {show: [terms], controls: [feature]}
        predict: {set: {feature: squeaks}, watch: chi_square, called: Chi-square}
        why: Both piles have exactly their fair shares. Like entropy, χ² needs classes to count.
      - say: >-
          Could the tails' 7.5 be luck? **Shuffle** the toys' labels, so that tails mean nothing,
          and score the piles again. Shuffle five times.
        example:
          name: shuffle
          feature: tail
          shuffles: 1
          show: [real, shuffled]
          controls: [shuffles]
        goal: shuffles >= 5
      - say: Now keep every shuffle's score. Go on until luck has done as well at least three times.
        example: {shuffles: 5, show: [luck]}
        goal: as_good >= 3
        why: It took a great many shuffles. Luck seldom sorts the toys as well as tails do.
      - say: >-
          The share of shuffles that do as well is the **p-value**. Under 0.05, a split is called
          **significant**. What happens to p for piles by colour?
        example: {shuffles: 1000, show: [luck, working], controls: [feature]}
        predict: {set: {feature: colour}, watch: p}
        why: Luck does as well nearly half of the time, so colour may mean nothing.
      - say: >-
          A formula estimates p without shuffling (only roughly, if any E is under 5). More piles
          give luck more **degrees of freedom**, so compare splits by p, and not by χ².
        example:
          name: split
          data: toy_clues
          criterion: chi-square
          feature: colour
          show: [ranking]
          controls: []
      - say: >-
          **CHAID**, Chi-square Automatic Interaction Detection, puts numbers into **bins**, merges
          piles that do not differ, such as the Titanic's {2nd, Crew}, and splits on the smallest p.
        example: {name: algorithms, data: titanic, algorithm: chaid, show: [tree], controls: []}
      - say: >-
          It multiplies p by the groupings that it could have tried (**Bonferroni**), and stops when
          no p is under **alpha**. What happens to the leaves at a stricter alpha?
        example: {controls: [alpha]}
        predict: {set: {alpha: 0.000001}, watch: leaves, called: The number of leaves}
        why: It asks for stronger evidence, so it merges more and stops sooner. It never prunes.

  - id: adding
    title: Grafting and C5.0
    needs: [gain-ratio, forests-and-boosting/adaboost]
    extra: true
    lesson:
      - say: >-
          This small tree tells toy ducks from toy hens by their place, x and y, in a pond. It is
          finished, but the lit leaf is still a big jumble.
        example: {name: pruning, view: graft, data: pond, levels: 0, show: [tree], controls: []}
      - say: >-
          We need not start again. **Grafting** adds a new section just there. Graft on enough
          levels to get under 20% of the validation toys wrong.
        example: {show: [tree, errors], controls: [levels]}
        goal: error < 0.2
        why: The rest of the tree is untouched. Pruning takes a section away, and grafting adds one.
      - say: >-
          **C5.0**, the successor of C4.5, prunes more. It can also add whole trees, by a variant of
          AdaBoost. On real penguins, what happens to the accuracy with ten trees, or **trials**?
        example:
          name: algorithms
          data: penguins
          algorithm: boosted
          trials: 1
          show: [trait]
          controls: [trials]
        predict: {set: {trials: 10}, watch: accuracy}
        why: As in all boosting, each tree mends some of the others' mistakes.
      - say: >-
          It can **winnow**: drop features that do not help, before it grows. Here only the toys'
          tails are kept.
        example: {data: toy_clues, focus: winnowing, trials: null, controls: []}
      - say: >-
          And it takes **costs**. Say that missing an Adelie penguin is 20 times as bad as a false
          alarm. What happens to the number missed?
        example: {data: penguins, focus: costs, cost: 1, controls: [cost]}
        predict: {set: {cost: 20}, watch: missed, called: The number missed}
        why: It says "Adelie" more readily, and pays with more false alarms.

cards:
  - id: decision-tree
    topic: questions
    question: Explain a decision tree to a five year old.
    answer: |
      You sort your toys by asking questions. "Is its tail short?" Yes goes on one pile, and no goes
      on another. Then you ask each pile a new question, until the dinosaurs have piles of their
      own. Those questions are a decision tree. They help you guess a new toy, too.
    points: [It asks one question after another, Each answer sends a toy to a tidier pile]
    details: |
      A supervised model: it learns from rows whose answers are known. As in twenty questions, it
      asks about one **feature** (a column, such as tail length) at a time, and each question is
      chosen to make the groups more alike in the target.
    code: |
      from sklearn.tree import DecisionTreeClassifier

      clf = DecisionTreeClassifier(max_depth=3).fit(X_train, y_train)
      y_pred = clf.predict(X_test)
    example:
      name: tree
      splits: 1
      show: [tree, mistakes]
      controls: [splits]
      try: Add splits until at most two toys are wrong.
      goal: wrong <= 2
    tags: [basics, eli5]

  - id: decision-tree-definition
    topic: questions
    question: What is a decision tree?
    answer: >-
      A model that **splits** the rows again and again, by one feature at a time, and predicts
      from the **leaf** that a row reaches.
    example:
      name: tree
      splits: 2
      show: [tree]
      controls: []
      try: Where does a toy with a tail of 10 cm end up?
      reveal: 'In the dinosaur leaf: no to the first question, and yes to the second.'
    tags: [basics]

  - id: split
    topic: questions
    question: Explain a split in a decision tree to a five year old.
    answer: |
      Hold a stick next to each toy's tail. Tails longer than the stick go on one pile, and the rest
      go on another. One big pile has become two smaller piles. That is a split. A good stick puts
      most of the dinosaurs together.
    points: [One question about each toy, One pile becomes two]
    details: |
      A split divides a group of rows by a question about one feature. For a number, the question is
      "is it at or below this **cut**?" Yes goes left, and no goes right. For a **categorical**
      feature, such as colour, the categories are shared out among two or more groups.
    example:
      name: gini-split
      cut: 2.5
      show: [piles]
      controls: [cut]
      try: The cut is the stick. Put seven dinosaurs with only three other toys.
      goal: right = 10
    tags: [basics, eli5]

  - id: split-definition
    topic: questions
    question: What is a **split** in a decision tree?
    answer: A division of a node's rows into children, by a question about **one feature**.
    details: It is chosen to make each child more alike in the target than the parent was.
    example:
      name: tree
      splits: 1
      show: [tree, piles]
      controls: []
      try: Which feature is asked about, and which toys go left?
      reveal: The tail. Those with 8 cm or less go left.
    tags: [basics]

  - id: tree-parts
    topic: questions
    question: Explain a decision tree's root and leaves to a five year old.
    answer: |
      All your toys start in one big heap. That is the root. Questions send them down to smaller and
      smaller heaps. A heap where you stop asking is a leaf. It is a tree standing on its head!
    points: [The root is where all the toys start, A leaf is where the asking stops]
    details: Each heap is a **node**. Nodes that ask a question are called decision, or internal, nodes.
    example:
      name: tree
      view: parts
      part: root
      show: [tree]
      controls: [part]
      try: The root is lit. Change the part, to light every leaf.
      goal: lit = leaves
    tags: [terms, eli5]

  - id: root
    topic: questions
    question: What do we call the first node of a tree, which holds all the training rows?
    answer: root
    accept: [root node, a root, the root, a root node, the root node]
    details: It has no parent. Trees are drawn upside down, with the root at the top.
    example:
      name: tree
      view: parts
      part: root
      show: [tree]
      controls: []
      try: Follow any leaf back through its parents. Where do you always end?
      reveal: At the root, the one node with no parent.
    tags: [terms]

  - id: leaf
    topic: questions
    question: What do we call a node that is not split further, where the prediction is made?
    answer: leaf
    accept: [a leaf, the leaf, leaf node, a leaf node, terminal, terminal node, a terminal node]
    details: |
      Also called a **terminal node**. A leaf predicts the commonest **class** (dinosaur, say) among
      its training rows.
    example:
      name: tree
      view: parts
      part: leaf
      show: [tree]
      controls: []
      try: What does each lit node hold, in place of a question?
      reveal: 'An answer: the commonest class of its toys.'
    tags: [terms]

  - id: parent-and-child
    topic: questions
    cloze: >-
      In a tree, the node that is split is the {{c1::parent}}, and the nodes that it splits into are
      its {{c1::children}}.
    details: Each of the parent's rows goes to exactly one child, so the children add up to it.
    example:
      name: tree
      view: parts
      part: parent
      show: [tree]
      controls: [part]
      try: Change the part to child. Which nodes are lit both times?
      reveal: 'The two in the middle: children of the root, and parents of leaves.'
    tags: [terms]

  - id: sub-tree
    topic: questions
    question: In a decision tree, what do we call a node together with everything below it?
    answer: sub-tree
    accept: [subtree, sub tree, a sub-tree, a subtree, a sub tree, branch, a branch]
    details: |
      A sub-tree, or **branch**, is a small tree of its own. "Branch" is also used for one link from
      parent to child.
    example:
      name: tree
      view: parts
      part: branch
      show: [tree]
      controls: []
      try: The lit nodes make a tree of their own. Where is its root?
      reveal: At the question about height.
    tags: [terms]

  - id: pure-node
    topic: questions
    question: A **pure** node of a decision tree
    answer: A node whose rows all belong to one class
    reverse: true
    details: A pile of dinosaurs alone is pure, and so is a pile with none. It needs no more splits.
    example:
      name: gini-split
      cut: 6.5
      show: [piles]
      controls: [cut]
      try: Make the first pile pure, with more than two toys in it.
      goal: left_gini = 0 and left > 2
    tags: [terms]

  - id: supervised
    topic: questions
    question: Why is growing a decision tree called **supervised** learning?
    answer: It learns from rows whose right answer, the **target**, is already known.
    details: Those are the **training** rows. Without their answers, it could not tell a good question.
    code: |
      from sklearn.tree import DecisionTreeClassifier

      clf = DecisionTreeClassifier().fit(X_train, y_train)  # y_train holds the answers
    example:
      name: tree
      splits: 0
      show: [piles]
      controls: [splits]
      try: Add a split. What did the tree need to know, to choose it?
      reveal: Which toys really are dinosaurs.
    tags: [basics]

  - id: predicting
    topic: questions
    question: How does a decision tree predict the class of a new row?
    answer: |
      As in twenty questions, each answer picks the next question, from the root down to a leaf.
      The prediction is that **leaf's commonest class**.
    details: The shares of the classes in that leaf say how sure it is.
    code: |
      from sklearn.tree import DecisionTreeClassifier

      clf = DecisionTreeClassifier(max_depth=3).fit(X_train, y_train)
      clf.predict(X_test[:1]), clf.predict_proba(X_test[:1])  # the class, and the shares
    example:
      name: tree
      view: follow
      depth: 2
      asked: 0
      show: [tree]
      controls: [asked]
      try: Raise Asked, to take the tyrannosaurus down to its leaf.
      goal: asked = 2
    tags: [basics]

  - id: prediction-by-hand
    topic: questions
    question: Follow a row down a tree to its prediction.
    problem: tree-prediction
    details: Only the questions on its own path matter to a row.
    tags: [basics]

  - id: place-the-cut
    topic: questions
    question: >-
      Move the cut so that, guessing each pile's commonest class, as few toys as possible are
      wrong.
    given: {box: [1, 2, 3, 4, 5, 7], start: [2.5, 4.5, 10.5, 12.5]}
    goal: wrong = fewest_wrong
    why: The best cut leaves most dinosaurs on one side, and most other toys on the other.
    example:
      name: gini-split
      handful: '{box}'
      cut: '{start}'
      show: [cases]
      controls: [cut]
    tags: [basics, challenge]

  - id: one-more-split
    topic: questions
    question: >-
      The number of splits goes from {start} to {end}. What happens to the number of training toys
      that the tree gets wrong?
    given: {start: [0, 1], end: [2, 4]}
    predict: {set: {splits: '{end}'}, watch: wrong, called: The number wrong}
    why: >-
      A split parts a mixed pile into tidier ones, so it never adds to the mistakes on those toys.
    example:
      name: tree
      splits: '{start}'
      show: [tree]
      controls: [splits]
    tags: [basics, challenge]

  - id: gini
    topic: gini
    question: Explain Gini impurity to a five year old.
    answer: |
      Shut your eyes and take a toy from the pile. Look, put it back, and take one again. Did you get
      one dinosaur and one other toy? Gini impurity is how often that happens. In a pile of only
      dinosaurs, it never does. In a jumbled pile, it happens a lot.
    points: ['Pick twice, putting the first back', It is how often the two are different kinds]
    details: |
      The chance that two random picks from a node differ in class, the first being put back. Lower
      is purer, and a pure node scores 0. In the formula, p is each class's share of the node. The
      Python library scikit-learn uses it by default to choose splits.
    formula: \text{Gini} = 1 - \sum_k p_k^2
    code: |
      from sklearn.tree import DecisionTreeClassifier

      clf = DecisionTreeClassifier(criterion="gini").fit(X_train, y_train)
      clf.tree_.impurity[0]  # of the root
    example:
      name: impurity
      story: toys
      show: [box, meter]
      controls: [dinosaurs, bears]
      try: Make the box as jumbled as two kinds can be.
      goal: gini = 0.5
    tags: [gini, eli5]

  - id: gini-definition
    topic: gini
    question: Define a node's Gini impurity.
    answer: >-
      The chance that two random picks **differ in class**, the first being put back. It is 1 −
      Σp², where p is each class's share.
    example:
      name: impurity
      story: toys
      show: [box, table, working]
      controls: []
      try: How many of the 64 ways to pick twice differ?
      reveal: 12 + 12 = 24, and 24 / 64 = 0.375.
    tags: [gini]

  - id: gini-range
    topic: gini
    cloze: >-
      With two classes, Gini impurity runs from {{c1::0}} for a pure node to {{c2::0.5}} for an
      even mix.
    details: In an even mix, the second pick differs from the first half of the time.
    example:
      name: impurity
      story: toys
      dinosaurs: 5
      bears: 5
      show: [box, curve]
      controls: [dinosaurs, bears]
      try: With only dinosaurs and bears, can you get above 0.5?
      reveal: No. The curve peaks at an even mix.
    tags: [gini]

  - id: gini-by-hand
    topic: gini
    question: Work out a node's Gini impurity.
    problem: gini
    details: Square each class's share, add the squares, and take the sum from 1.
    tags: [gini]

  - id: gini-which-way
    topic: gini
    question: >-
      The box holds {d} dinosaurs and {b} bears. The bears become {after}. What happens to the
      Gini impurity?
    given: {d: {from: 3, to: 8}, b: {from: 1, to: 12}, after: {from: 1, to: 12}}
    where: abs(after - b) >= 2 and (after - d) * (b - d) >= 0
    predict: {set: {bears: '{after}'}, watch: gini}
    why: The nearer the box is to half and half, the higher its Gini impurity.
    example:
      name: impurity
      story: toys
      dinosaurs: '{d}'
      bears: '{b}'
      show: [box, meter]
      controls: [bears]
    tags: [gini, challenge]

  - id: gini-two-forms
    topic: gini
    question: One book wants a node's Gini to be high, and another wants it low. How can both be right?
    answer: |
      The first means **purity**, the sum of p², which is the chance that two picks match.
      The second means **impurity**, which is 1 minus that.
    details: |
      Both forms choose the same split. scikit-learn reports impurity. A pure node tells you which
      form you are reading: it has purity 1 and impurity 0.
    formula: \text{impurity} = 1 - \text{purity} = 1 - \sum_k p_k^2
    example:
      name: impurity
      story: toys
      focus: purity
      show: [box, working]
      controls: [bears]
      try: Take the bears out, and watch purity and impurity.
      goal: purity = 1
    tags: [gini]

  - id: gini-mixed-up
    topic: gini
    question: >-
      True or false? "A node is 90% one class and 10% another, so its Gini impurity is 0.82."
    choices:
      - 'True'
      - 'False (that is its purity)'
      - 'False (its impurity is 0.1)'
    answer: 'False (that is its purity)'
    why:
      'True': The node is nearly pure, so its impurity must be near 0.
      'False (that is its purity)': >-
        0.9² + 0.1² = 0.82 is its **purity**. The impurity is 1 − 0.82 = **0.18**.
      'False (its impurity is 0.1)': That is the share that it gets wrong. Gini is 1 − 0.82 = 0.18.
    details: A nearly pure node must have an impurity near 0. With two classes it never passes 0.5.
    example:
      name: impurity
      story: toys
      dinosaurs: 9
      bears: 1
      show: [box, table, working]
      controls: []
      try: Which pairs of picks make up the 0.82?
      reveal: The 81 and the 1 that match, out of 100.
    tags: [gini, spot-the-error]

  - id: purity-by-hand
    topic: gini
    question: Work out a node's Gini purity.
    problem: gini-purity
    details: A pure node has purity 1, and an even mix of k classes has 1/k.
    tags: [gini]

  - id: gini-many-classes
    topic: gini
    question: A node is an even mix of three classes. What is its Gini impurity?
    choices:
      - 2/3
      - 1/3
      - 0.5, the most that Gini can be
      - Undefined, as Gini is for two classes only
    answer: 2/3
    why:
      1/3: That is the purity, the chance that two picks match.
      0.5, the most that Gini can be: 0.5 is the limit for two classes only.
      Undefined, as Gini is for two classes only: The sum has a square for each class, however many.
    details: |
      There is one square for each class: 1 − 3 × (1/3)² = 2/3. With k classes the highest impurity
      is 1 − 1/k, so 0.5 is the limit only for two.
    example:
      name: impurity
      story: toys
      dinosaurs: 4
      bears: 4
      cars: 4
      show: [box, meter]
      controls: [balls]
      try: Three even kinds score 0.667. Add balls, to reach 0.75.
      goal: gini = 0.75
    tags: [gini]

  - id: weighted-gini
    topic: gini
    question: Explain the weighted Gini of a split to a five year old.
    answer: |
      You have made two piles, and you give each a mark for how jumbled it is. The big pile's mark
      counts for more, because more toys are in it. One tidy little pile is not much help!
    points: [Each pile gets a mark for its jumble, The bigger pile counts for more]
    details: |
      A split's score is the mean of its children's impurities, each weighted by its share of the
      parent's rows. The lowest score wins. Below, n counts the rows and G is the Gini impurity, on
      the left (L) and on the right (R).
    formula: G_{split} = \frac{n_L G_L + n_R G_R}{n_L + n_R}
    example:
      name: gini-split
      cut: 15.5
      show: [cases, meter]
      controls: [cut]
      try: The right pile is pure, but holds one toy. Find a far better cut.
      goal: gini < 0.35
    tags: [gini, eli5]

  - id: weighted-gini-definition
    topic: gini
    question: How is a split scored by Gini?
    answer: >-
      By the mean of its children's impurities, each **weighted by its share of the rows**. The
      lowest wins.
    example:
      name: gini-split
      cut: 4.5
      show: [sides, working]
      controls: [cut]
      try: Move the cut until both children count the same.
      goal: left = right
    tags: [gini]

  - id: weighted-gini-by-hand
    topic: gini
    question: Work out the weighted Gini impurity of a split.
    problem: gini-split
    details: The plain mean would let a small child count as much as a large one.
    tags: [gini]

  - id: candidate-cuts
    topic: gini
    question: A feature is a number, such as a length. Which cuts does a tree need to try?
    answer: One between each two neighbouring values in sorted order, usually the midpoint.
    details: |
      Any cut within the same gap makes the same two groups, so m distinct values give only m − 1
      splits. This is how trees handle continuous features.
    example:
      name: gini-split
      cut: 1.5
      show: [cases]
      controls: [cut]
      try: Step along. Why does the cut jump from 6.5 to 8, and then to 9.5?
      reveal: No tail lies between 7 and 9 cm, so all cuts there are the same.
    tags: [splitting]

  - id: best-cut
    topic: gini
    question: Find the best cut of the toys' teeth, the one with the lowest weighted Gini.
    given: {box: [1, 2, 3, 6, 7, 8, 14, 15, 16, 18], start: [2, 8, 12]}
    goal: gini = best
    why: A tree finds it as you did, by trying each gap between neighbours.
    example:
      name: gini-split
      feature: teeth
      handful: '{box}'
      cut: '{start}'
      show: [cases, meter]
      controls: [cut]
    tags: [gini, splitting, challenge]

  - id: choosing-a-split
    topic: gini
    question: How does a tree that uses Gini choose the question to ask at a node?
    answer: It scores every cut of every feature, and takes the one with the lowest weighted Gini.
    details: |
      It then does the same in each child. This is called **greedy**: each split is the best for
      now, with no look ahead, so the whole tree need not be the best one possible.
    code: |
      from sklearn.tree import DecisionTreeClassifier, export_text

      print(export_text(DecisionTreeClassifier(max_depth=1).fit(X_train, y_train)))
    example:
      name: gini-split
      feature: teeth
      show: [curve]
      controls: [feature, cut]
      try: Find the lowest point of any feature's curve.
      goal: gini = best_of_all
    tags: [splitting]

  - id: best-split-by-hand
    topic: gini
    question: Choose the best of three splits by Gini.
    problem: best-split
    details: A pure child is not enough. If it is small, most rows are still in a jumble.
    tags: [splitting, gini]

  - id: gini-never-worse
    topic: gini
    question: Can a split's weighted Gini be higher than its parent's, on the training rows?
    answer: No. At worst it is equal, when both children have the same mix as the parent.
    details: |
      One child can be more mixed than the parent, but the weighted mean cannot. So a fall in
      training impurity is no proof that a split will help on new rows.
    example:
      name: gini-split
      feature: height_cm
      show: [cases, meter]
      controls: [cut]
      try: The parent scores 0.480. Is there a cut that scores more?
      reveal: No. One pile can, but the weighted mean never does.
    tags: [gini, splitting]

  - id: build-a-tree
    topic: gini
    question: Build a tree by hand that gets no more toys wrong than CART's, with fewer leaves.
    given: {box: [1, 2, 3, 5, 7, 8, 14, 20]}
    goal: wrong <= cart_wrong and leaves < cart_leaves
    why: CART goes by Gini, so it also makes splits whose two leaves give the same answer.
    example:
      name: tree
      view: build
      handful: '{box}'
      show: [tree, cart]
      controls: [first, left, right]
    tags: [splitting, challenge]

  - id: greedy
    topic: gini
    question: Explain to a five year old why a decision tree is called greedy.
    answer: |
      You always grab the question that tidies the toys best right now. You never think ahead. But
      sometimes a question that looks useless would have made the next one brilliant, and you miss it.
    points:
      - It takes the best question for now
      - It never looks ahead, so it can miss a better tree
    details: |
      Trying every possible tree would take too long, so each split is chosen by itself and never
      revisited. Here CART gets three toys wrong, and a tree of the same depth can get two.
    example:
      name: tree
      view: build
      first: height_cm ≤ 4
      right: tail_cm ≤ 8
      show: [tree, cart]
      controls: [left]
      try: This tree starts with a poor question. Finish it, and beat CART.
      goal: wrong < cart_wrong
    tags: [weaknesses, eli5]

  - id: greedy-definition
    topic: gini
    question: What does it mean that trees are grown **greedily**?
    answer: >-
      Each split is the best **for that node alone**, and is never revisited, so the whole tree
      may not be the best.
    example:
      name: tree
      view: build
      first: height_cm ≤ 4
      left: tail_cm ≤ 4.5
      right: tail_cm ≤ 8
      show: [tree, cart]
      controls: []
      try: Why did CART not start with height, as the left tree does?
      reveal: That question alone tidies less than the one about tails.
    tags: [weaknesses]

  - id: beat-cart
    topic: gini
    question: >-
      CART would not start with this question, as it never looks ahead. Choose the next two, and get
      fewer toys wrong than CART.
    given: {box: [1, 7, 8, 13, 15, 18, 20]}
    goal: wrong < cart_wrong
    why: A first question that tidies little can set up two that tidy a lot.
    example:
      name: tree
      view: build
      handful: '{box}'
      first: height_cm ≤ 4
      show: [tree, cart]
      controls: [left, right]
    tags: [weaknesses, challenge]

  - id: growing-interview
    topic: gini
    question: Talk through how a decision tree is grown.
    answer: >-
      At each node, try **every cut of every feature**. Take the one whose children have the lowest
      **impurity, weighted by size**. Then **repeat in each child**, never looking back, until the nodes
      are pure or a limit stops it.
    points:
      - It tries every cut of every feature
      - It takes the lowest size-weighted impurity
      - It repeats greedily in each child, until pure or stopped
    example:
      name: tree
      splits: 0
      show: [tree]
      controls: [splits]
      try: Grow it a split at a time, until only three toys are wrong.
      goal: wrong <= 3
    tags: [splitting, interview]

  - id: overfitting
    topic: overfitting
    question: Explain overfitting to a five year old.
    answer: |
      You ask so many questions that you learn silly things, like "A toy with jam on its foot is a
      dinosaur." That works for every toy in your own box. Then your friend brings new toys, and you
      get lots wrong. You learned your toys, and not what makes a dinosaur.
    points: [It learns silly details of its own toys, So it does worse on new toys]
    details: |
      The model fits the accidents, or **noise**, of its training rows, and does worse on new ones.
      A tree with no limits is very prone to it, since it splits until its leaves are pure.
    code: |
      from sklearn.tree import DecisionTreeClassifier

      clf = DecisionTreeClassifier().fit(X_train, y_train)
      clf.score(X_train, y_train), clf.score(X_test, y_test)
    example:
      name: overfitting
      depth: 5
      show: [map, new]
      controls: [depth]
      try: The thin boxes each hold one odd toy. Lower the depth until they go.
      goal: leaves <= 3
    tags: [weaknesses, overfitting, eli5]

  - id: overfitting-definition
    topic: overfitting
    question: Define overfitting.
    answer: >-
      Fitting the **noise** of the training rows, so that the model does better on them and
      **worse on new rows**.
    example:
      name: overfitting
      depth: 5
      show: [curves, errors]
      controls: [depth]
      try: Lower the depth until new toys do no worse than the training toys.
      goal: validation_wrong <= training_wrong
    tags: [overfitting]

  - id: validation
    topic: overfitting
    question: Explain validating a decision tree to a five year old.
    answer: |
      Before you make up your questions, hide some toys under the bed. When you have finished, fetch
      them and try your questions on them. If those toys land on the right piles too, your questions
      really work.
    points: [Some toys are kept hidden while it learns, It is judged on those hidden toys]
    details: |
      Judge a tree on **held-out** rows, which it did not learn from. Those used to choose its size
      are **validation** rows.
    example:
      name: overfitting
      depth: 0
      show: [new, errors]
      controls: [depth]
      try: These toys were under the bed. Get all but one of them right.
      goal: validation_wrong = 1
    tags: [validation, eli5]

  - id: validation-or-test
    topic: overfitting
    question: >-
      You chose a tree's depth on validation rows. Why does its final score need other, **test**
      rows?
    answer: The depth was picked **because** it did well on the validation rows, so they flatter it.
    example:
      name: overfitting
      depth: 2
      show: [curves]
      controls: []
      try: Depth 2 has the lowest validation error. Could some of that be luck?
      reveal: Yes. The lowest of several scores is likely to be a lucky one.
    tags: [validation]

  - id: overfitting-curves
    topic: overfitting
    cloze: >-
      As a tree grows ever larger on noisy data, its error on the training rows {{c1::keeps falling}},
      while its error on held-out rows typically {{c2::falls, then rises}}.
    details: Too small a tree **underfits**, and is poor on both. Choose the size by the held-out error.
    example:
      name: overfitting
      depth: 0
      show: [curves]
      controls: [depth]
      try: Raise the depth until the validation error has turned up again.
      goal: depth > 2
    tags: [weaknesses, overfitting]

  - id: deeper-which-way
    topic: overfitting
    question: >-
      The depth goes from {start} to {end}. What happens to the number of **validation** toys that
      are wrong?
    given: {start: [0, 1, 2, 3], end: [2, 4, 5]}
    where: end > start and (start >= 2 or end = 2)
    predict: {set: {depth: '{end}'}, watch: validation_wrong, called: The number wrong}
    why: Two questions learn the real rule. Any more only fence in odd training toys.
    example:
      name: overfitting
      depth: '{start}'
      show: [map, errors]
      controls: [depth]
    tags: [overfitting, challenge]

  - id: choose-the-depth
    topic: overfitting
    question: Choose the depth that you would trust most on new toys.
    given: {split: [7, 8, 9, 10, 15, 19, 28, 29, 40], start: [0, 4, 5]}
    goal: validation_wrong = fewest_wrong
    why: Go by the validation rows. On the training rows, deeper always looks better.
    example:
      name: overfitting
      sample: '{split}'
      depth: '{start}'
      show: [map, errors]
      controls: [depth]
    tags: [overfitting, challenge]

  - id: not-always-perfect
    topic: overfitting
    question: True or false? "Even with no limits, a tree can get some of its training rows wrong."
    choices:
      - 'True'
      - 'False (it splits until every leaf is pure)'
      - 'False (only a depth limit leaves errors)'
    answer: 'True'
    why:
      'True': Rows with **equal features and different labels** cannot be parted by any question.
      'False (it splits until every leaf is pure)': It tries to, but no question can part equal rows.
      'False (only a depth limit leaves errors)': >-
        Equal rows with different labels leave errors at any depth.
    details: They share a leaf, which predicts their commonest class and gets the others wrong.
    example:
      name: overfitting
      view: equal-rows
      show: [groups]
      controls: []
      try: These people on the Titanic lived (▲) or died (●). Why not split them?
      reveal: They are alike in every feature, so no question can part them.
    tags: [weaknesses, spot-the-error]

  - id: pre-pruning
    topic: overfitting
    question: Explain pre-pruning to a five year old.
    answer: |
      Before you start sorting, you make a rule: "Only three questions for each toy," or "Leave little
      piles alone." The rule stops you before you get to the silly questions. That is pre-pruning.
    points: [The rule is made before sorting, It stops the tree from growing too big]
    details: |
      Also called **early stopping**. A limit on size, or a **minimum gain** that each split must
      bring, curbs overfitting. Choose the limits on held-out rows.
    code: |
      from sklearn.tree import DecisionTreeClassifier

      DecisionTreeClassifier(max_depth=3, min_samples_split=10).fit(X_train, y_train)
    example:
      name: tree
      view: limits
      data: toys
      max_depth: none
      show: [tree]
      controls: [max_depth]
      try: No rule stops this tree yet. Allow only two questions for each toy.
      goal: depth = 2
    tags: [pre-pruning, eli5]

  - id: pre-pruning-definition
    topic: overfitting
    question: What is **pre-pruning**?
    answer: '**Stopping a tree''s growth early**, by limits such as its depth or the rows in a leaf.'
    example:
      name: tree
      view: limits
      data: toys
      max_depth: 2
      show: [tree]
      controls: [max_depth]
      try: Stop the tree at a single question.
      goal: leaves = 2
    tags: [pre-pruning]

  - id: max-depth
    topic: overfitting
    question: What does a decision tree's `max_depth` limit?
    choices:
      - The questions on any path from the root to a leaf
      - The levels of nodes, counting the root's as one
      - The questions in the whole tree
      - The leaves in the whole tree
    answer: The questions on any path from the root to a leaf
    why:
      The levels of nodes, counting the root's as one: >-
        That is one more than the depth. The root alone has depth 0.
      The questions in the whole tree: >-
        Depth 2 allows three questions in all, but only two on any one path.
      The leaves in the whole tree: That is `max_leaf_nodes`.
    details: With two-way splits, a depth of d allows at most $2^d$ leaves.
    example:
      name: tree
      view: limits
      data: toys
      max_depth: 2
      show: [tree]
      controls: [max_depth]
      try: This tree has three questions. Why is its depth 2?
      reveal: No toy is asked more than two of them.
    tags: [pre-pruning]

  - id: depth-is-not-levels
    topic: overfitting
    question: True or false? "A tree of depth 1 has two levels of nodes."
    choices:
      - 'True'
      - 'False (it is just the root)'
      - 'False (it has three levels)'
    answer: 'True'
    why:
      'True': Depth counts **questions**, not levels. Depth 1 is the root and its children.
      'False (it is just the root)': The root alone has depth 0.
      'False (it has three levels)': It has three nodes, on two levels.
    details: >-
      Such a tree is a **stump**. The root alone has depth 0, though scikit-learn's `max_depth`
      starts at 1.
    code: |
      from sklearn.tree import DecisionTreeClassifier

      DecisionTreeClassifier(max_depth=1).fit(X_train, y_train).get_n_leaves()  # 2
    example:
      name: tree
      view: limits
      data: toys
      max_depth: 1
      show: [tree]
      controls: [max_depth]
      try: Make a tree with three levels of nodes.
      goal: depth = 2
    tags: [pre-pruning, spot-the-error]

  - id: min-samples-leaf
    topic: overfitting
    question: What does `min_samples_leaf=5` do to a decision tree?
    choices:
      - Each child of a split must get at least 5 rows
      - Any node with at least 5 rows may be split
      - Each leaf must hold at least 5% of the rows
      - The tree must have at least 5 leaves
    answer: Each child of a split must get at least 5 rows
    why:
      Any node with at least 5 rows may be split: >-
        That is `min_samples_split=5`. Here a node needs 10, to give each child 5.
      Each leaf must hold at least 5% of the rows: A whole number counts rows. For 5%, write 0.05.
      The tree must have at least 5 leaves: It counts the rows in a leaf, and not the leaves.
    details: The tree takes the best split that is allowed, so no prediction rests on one odd row.
    example:
      name: tree
      view: limits
      data: toys
      max_depth: none
      min_samples_leaf: 5
      show: [tree]
      controls: [min_samples_leaf]
      try: Every leaf has five toys or more. Let a toy have a leaf to itself.
      goal: smallest_leaf = 1
    tags: [pre-pruning]

  - id: min-samples-split
    topic: overfitting
    question: What does `min_samples_split=10` do to a decision tree?
    choices:
      - A node with fewer than 10 rows is not split
      - No split may leave fewer than 10 rows in a child
      - A node with under 10% of the rows is not split
      - The tree makes at least 10 splits
    answer: A node with fewer than 10 rows is not split
    why:
      No split may leave fewer than 10 rows in a child: That is `min_samples_leaf=10`.
      A node with under 10% of the rows is not split: >-
        A whole number counts rows. For 10%, write 0.1.
      The tree makes at least 10 splits: >-
        It counts the rows in a node, and can only make splits fewer.
    details: It says nothing of the children, so 10 rows may still split into 9 and 1.
    example:
      name: tree
      view: limits
      data: toys
      max_depth: none
      min_samples_split: 10
      show: [tree]
      controls: []
      try: How can a leaf of 3 toys be here, with a limit of 10?
      reveal: Its parent had 10. The limit says nothing of the children.
    tags: [pre-pruning]

  - id: count-or-fraction
    topic: overfitting
    question: Which `min_samples_leaf` asks for leaves of at least 5% of the training rows?
    choices:
      - 0.05
      - 5
      - 5.0
      - 0.5
    answer: 0.05
    why:
      5: A whole number is a count, so this asks for 5 rows.
      5.0: With a decimal point it is a fraction, which cannot pass 1, so this is refused.
      0.5: That is half of the rows.
    details: |
      A number with a decimal point (a float) is a **fraction** of all the training rows, rounded
      up, and not a percentage. The whole number `5` means 5 rows. `min_samples_split` works alike.
    code: |
      from sklearn.tree import DecisionTreeClassifier

      DecisionTreeClassifier(min_samples_leaf=0.05).fit(X_train, y_train)
    example:
      name: tree
      view: limits
      data: toys
      max_depth: none
      min_samples_leaf: 0.05
      show: [tree]
      controls: [min_samples_leaf]
      try: 0.05 of 20 toys is 1. Which fraction asks for 5 toys?
      reveal: 0.25, a quarter of the 20.
    tags: [pre-pruning]

  - id: max-leaves
    topic: overfitting
    question: A tree may have only a few leaves (`max_leaf_nodes`). Which splits does it make first?
    answer: Those that **remove the most impurity**, wherever in the tree they are.
    details: Each two-way split adds one leaf, so 4 leaves allow 3 splits. The tree can be lopsided.
    code: |
      from sklearn.tree import DecisionTreeClassifier

      DecisionTreeClassifier(max_leaf_nodes=4).fit(X_train, y_train)
    example:
      name: tree
      view: limits
      data: toys
      max_depth: none
      max_leaf_nodes: 2
      show: [tree]
      controls: [max_leaf_nodes]
      try: Allow a third leaf. Which pile is split, and why?
      reveal: 'The long tails: they are the worse jumble, so a split removes more.'
    tags: [pre-pruning]

  - id: limits-by-hand
    topic: overfitting
    question: Decide whether a limit allows a split.
    problem: split-allowed
    details: A limit may be reached, but not passed. With several limits, all must allow the split.
    tags: [pre-pruning]

  - id: overfitting-interview
    topic: overfitting
    question: How would you tell that a tree overfits, and what would you do about it?
    answer: >-
      It does far better on its training rows than on **held-out** ones. **Limit its size**, by its depth
      or the rows in a leaf, or get more rows. Choose the limit on validation rows, and keep other
      **test** rows for the final score.
    points:
      - Its held-out error is far above its training error
      - Limit its size, or get more rows
      - Choose the limit on validation rows, and not on the test rows
    example:
      name: overfitting
      depth: 4
      show: [curves, errors]
      controls: [depth]
      try: This tree overfits. Cure it, without making it underfit.
      goal: validation_wrong = fewest_wrong
    tags: [overfitting, interview]

  - id: post-pruning
    topic: pruning
    question: Explain post-pruning to a five year old.
    answer: |
      First ask all the questions you like, and grow a great big tree. Then start at the little piles
      and check each question: "Do you really help?" If not, snip it off and push its piles back
      together. That is pruning, like a gardener snipping twigs.
    points: [First grow a big tree, Then snip off the questions that do not help]
    details: |
      Grow a large tree, then work up from the bottom, turning into a leaf each sub-tree that does not
      pay. It must pay on held-out rows, or be worth a cost that is charged for each leaf.
    example:
      name: pruning
      view: snip
      show: [tree, errors]
      controls: [a, b, c, d, e]
      try: Snip until at most four validation toys are wrong.
      goal: validation_wrong <= 4
    tags: [post-pruning, eli5]

  - id: post-pruning-definition
    topic: pruning
    question: What is **post-pruning**?
    answer: >-
      Growing a large tree, and then **turning back into a leaf** each sub-tree that does not pay.
    example:
      name: pruning
      view: snip
      c: snip
      d: snip
      show: [tree, errors]
      controls: []
      try: The nodes in brackets were snipped. What did that cost?
      reveal: Two more training toys are wrong, but eight fewer validation toys.
    tags: [post-pruning]

  - id: pruning-term
    topic: pruning
    cloze: >-
      In a decision tree, dividing a node into children is {{c1::splitting}}. Turning a sub-tree back
      into a leaf is {{c2::pruning}}.
    details: No rows are lost. The new leaf holds all the rows of the sub-tree that it replaces.
    example:
      name: pruning
      view: snip
      show: [tree]
      controls: [d]
      try: Snip branch D. Where do its toys go?
      reveal: Into one leaf, in D's place.
    tags: [terms]

  - id: snip-a-tree
    topic: pruning
    question: Snip to the smallest tree that gets the fewest validation toys wrong.
    given: {split: [0, 7, 8, 10, 16, 19, 22, 24, 27, 32]}
    goal: validation_wrong = fewest_wrong and leaves = best_leaves
    why: Work up from the bottom, and keep a branch only if it beats one leaf in its place.
    example:
      name: pruning
      view: snip
      sample: '{split}'
      show: [tree, errors]
      controls: [b, c, d, e]
    tags: [post-pruning, challenge]

  - id: snip-training
    topic: pruning
    question: Branch C is snipped. What happens to the number of **training** toys that are wrong?
    given: {split: [0, 7, 8, 10, 16, 19]}
    predict: {set: {c: snip}, watch: training_wrong, called: The number wrong}
    why: A snip never helps on the training rows, which is why they cannot judge it.
    example:
      name: pruning
      view: snip
      sample: '{split}'
      show: [tree, errors]
      controls: [c]
    tags: [post-pruning, challenge]

  - id: pruning-beats-stopping
    topic: pruning
    question: What can pruning a grown tree keep, that stopping at a minimum gain would never find?
    answer: A **useless split that opens the way** to a great one.
    details: Stopping judges a split alone. Pruning judges it together with everything below it.
    example:
      name: pruning
      view: xor
      price: 1
      show: [early, late]
      controls: [price]
      try: Even a price of 1 stops the left tree. Find one that lets it grow.
      goal: early_leaves = 4
    tags: [post-pruning]

  - id: xor-leaves
    topic: pruning
    cloze: >-
      In XOR, the class is yes when exactly one of two features is. A tree that stops at a minimum gain
      ends with {{c1::1 leaf::how many leaves}}. One that is grown and then pruned has
      {{c1::4 leaves::how many leaves}}.
    details: With the four cases equally common, the first split gains nothing. The next make all pure.
    code: |
      from sklearn.tree import DecisionTreeClassifier

      X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
      stopped = DecisionTreeClassifier(min_impurity_decrease=0.01).fit(X, y)
      pruned = DecisionTreeClassifier(ccp_alpha=0.01).fit(X, y)
    example:
      name: pruning
      view: xor
      price: 5
      show: [early, late]
      controls: [price]
      try: Raise the price until pruning gives up too.
      goal: late_leaves = 1
    tags: [post-pruning]

  - id: negative-gain
    topic: pruning
    question: True or false? "On the training rows, no split can raise the weighted Gini impurity."
    choices:
      - 'True'
      - 'False (a useless split raises it)'
      - 'False (it rises if one child is more mixed)'
    answer: 'True'
    why:
      'True': >-
        At worst it gains 0. A gain turns negative on held-out rows, or once a charge is taken
        from it.
      'False (a useless split raises it)': A useless split leaves it exactly as it was.
      'False (it rises if one child is more mixed)': >-
        The other child is then purer, and makes up for it.
    details: A price for each leaf is one such charge.
    example:
      name: pruning
      view: xor
      price: 0
      show: [late, working]
      controls: [price]
      try: The useless first split gains 0, no less. Make its gain negative.
      goal: first_gain < 0
    tags: [post-pruning, spot-the-error]

  - id: loss-then-gain
    topic: pruning
    question: Decide on held-out rows whether to prune a branch.
    problem: prune
    details: |
      The lower split cannot exist without the upper one, so the branch is judged as a whole: −10
      and then +20 is worth keeping. Early stopping would have quit at the −10.
    tags: [post-pruning]

  - id: cost-complexity
    topic: pruning
    question: Explain cost-complexity pruning to a five year old.
    answer: |
      Every pile of toys costs you a sweet. If a question hardly tidies at all, its extra pile is not
      worth the sweet, so you snip it off.
    points: [Each pile has a price, A question that is not worth its price is snipped]
    details: |
      Each leaf is charged α. As α rises from 0, the **weakest link** goes first: the sub-tree that
      saves least for each extra leaf. That gives a sequence of ever smaller trees, down to the root.
      The first CART measured the error in wrong rows; scikit-learn uses impurity.
    formula: \text{cost} = \text{training error} + \alpha \times \text{leaves}
    code: |
      from sklearn.tree import DecisionTreeClassifier

      DecisionTreeClassifier().cost_complexity_pruning_path(X_train, y_train).ccp_alphas
    example:
      name: pruning
      step: 0
      show: [tree, working]
      controls: [step]
      try: α is the price in sweets. Step up until three leaves are left.
      goal: leaves = 3
    tags: [cart, post-pruning, eli5]

  - id: cost-complexity-definition
    topic: pruning
    question: What does cost-complexity pruning make as small as it can?
    answer: The training error **plus α for each leaf**. A larger α gives a smaller tree.
    example:
      name: pruning
      step: 1
      show: [tree, working]
      controls: [step]
      try: Raise α until only the root is left.
      goal: leaves = 1
    tags: [cart, post-pruning]

  - id: cost-complexity-by-hand
    topic: pruning
    question: Decide whether a branch is worth the price of its leaves.
    problem: cost-complexity
    details: |
      Here impurity is counted in rows. scikit-learn's `ccp_alpha` is this price divided by the
      number of training rows.
    tags: [cart, post-pruning]

  - id: cart
    topic: pruning
    question: Explain CART, the tree algorithm, to a five year old.
    answer: |
      CART is one way to sort your toys. It asks only yes-or-no questions, until the tree is far too
      big. Then it snips the tree back.
    points: [Only yes-or-no questions, 'It grows a big tree, then snips it back']
    details: >-
      Every split is **binary**, with exactly two children. scikit-learn's trees are a version of
      it.
    example:
      name: pruning
      step: 0
      show: [tree]
      controls: [step]
      try: This is the tree that is too big. Snip it to half of its leaves.
      goal: leaves = 4
    tags: [cart, eli5]

  - id: cart-picks
    topic: pruning
    question: CART prunes its full tree into a sequence of ever smaller ones. How does it pick one?
    answer: By the error on **held-out rows**, or by **cross-validation**.
    details: The training error is no guide, as no pruned tree ever beats the full one there.
    code: |
      from sklearn.model_selection import GridSearchCV
      from sklearn.tree import DecisionTreeClassifier

      tree = DecisionTreeClassifier(random_state=0)
      alphas = tree.cost_complexity_pruning_path(X_train, y_train).ccp_alphas
      best = GridSearchCV(tree, {"ccp_alpha": alphas}).fit(X_train, y_train).best_estimator_
    example:
      name: pruning
      step: 0
      show: [curves]
      controls: [step]
      try: Pick the step by the validation curve.
      goal: error = best_error
    tags: [cart, post-pruning]

  - id: gini-is-not-binary
    topic: pruning
    question: Why does CART split a node into exactly two children?
    choices:
      - It is CART's own rule
      - Gini can score only two children
      - Gini works for only two classes
    answer: It is CART's own rule
    why:
      Gini can score only two children: A weighted mean can take any number of children.
      Gini works for only two classes: >-
        Gini takes any number of classes, and classes are not children.
    details: |
      Gini can score any number of children. CART parts a feature's categories into two groups, and
      may split a group again lower down.
    example:
      name: split
      data: toy_clues
      feature: colour
      show: [branches, working]
      controls: []
      try: Gini scores three piles here. Where are they in the sum?
      reveal: Each has a term, weighted by its 7, 7 or 6 toys.
    tags: [gini, cart]

  - id: entropy
    topic: entropy
    question: Explain entropy to a five year old.
    answer: |
      Shut your eyes and pull a toy from the pile. How hard is it to guess what you got? If they are
      all dinosaurs, there is no surprise at all. If half are dinosaurs, you really cannot tell.
      Entropy is how much surprise you can expect from the pile.
    points: [It is how surprising a pick is, One kind has none and an even mix has most]
    details: |
      Another measure of impurity, in **bits**. One bit is the doubt in one toss of a fair coin.
      Below, H is the entropy, and p the share of each class k. An absent class adds nothing.
    formula: H = -\sum_k p_k \log_2 p_k
    code: |
      from sklearn.tree import DecisionTreeClassifier

      clf = DecisionTreeClassifier(criterion="entropy").fit(X_train, y_train)
      clf.tree_.impurity[0]  # of the root, in bits
    example:
      name: impurity
      story: toys
      focus: entropy
      dinosaurs: 4
      bears: 4
      show: [box, meter]
      controls: [bears]
      try: Take the bears out one by one, and watch the surprise drain away.
      goal: entropy = 0
    tags: [entropy, eli5]

  - id: entropy-landmarks
    topic: entropy
    cloze: >-
      Entropy is {{c1::0}} for a pure node, and {{c2::1 bit}} for an even mix of two classes.
    details: Gini impurity is lowest and highest at the same two mixes, but its peak is 0.5.
    example:
      name: impurity
      story: toys
      focus: entropy
      bears: 3
      show: [box, curve]
      controls: [bears]
      try: Make the entropy exactly 1.
      goal: entropy = 1
    tags: [entropy]

  - id: entropy-formula
    topic: entropy
    question: Which is a node's entropy in bits, where p is each class's share?
    choices:
      - −Σ p log₂ p
      - Σ p log₂ p
      - −Σ p ln p
      - 1 − Σ p²
    answer: −Σ p log₂ p
    why:
      Σ p log₂ p: The log of a share is negative, so without the minus this is below 0.
      −Σ p ln p: The natural log gives other units. Bits need base 2.
      1 − Σ p²: That is the Gini impurity.
    details: −log₂ p is the surprise of drawing that class, and p is how often you draw it.
    example:
      name: impurity
      story: toys
      focus: entropy
      show: [box, table, working]
      controls: []
      try: Why is a bear worth 2 bits of surprise?
      reveal: Bears are a quarter of the box, and −log₂(1/4) = 2.
    tags: [entropy]

  - id: entropy-above-one
    topic: entropy
    question: What is the highest entropy that a node with k classes can have, in bits?
    choices:
      - log₂ k
      - 1, whatever k is
      - 1 − 1/k
      - k
    answer: log₂ k
    why:
      1, whatever k is: That holds for two classes only. Four even classes have 2 bits.
      1 − 1/k: That is the highest Gini impurity.
      k: Doubling the classes adds just one bit.
    details: |
      The limit is 1 only for two classes. An even mix of four classes has 2 bits, as it takes two
      yes-or-no questions to name one.
    example:
      name: impurity
      story: toys
      focus: entropy
      dinosaurs: 3
      bears: 3
      cars: 3
      balls: 3
      show: [box, meter]
      controls: [dinosaurs]
      try: Four even kinds make 2 bits. Can another mix of them make more?
      reveal: No. An even mix is always the hardest to guess.
    tags: [entropy]

  - id: entropy-by-hand
    topic: entropy
    question: Work out a node's entropy.
    problem: entropy
    details: 'As a check, it lies between 0 and log₂ k: 1 for two classes, and 1.585 for three.'
    tags: [entropy]

  - id: make-bits
    topic: entropy
    question: The box holds {d} dinosaurs. Add toys until its entropy is more than 1.5 bits.
    given: {d: {from: 2, to: 7}}
    goal: entropy > 1.5
    why: Two kinds can never pass 1 bit. Three even ones give log₂ 3 = 1.585.
    example:
      name: impurity
      story: toys
      focus: entropy
      dinosaurs: '{d}'
      bears: 0
      show: [box, meter]
      controls: [bears, cars]
    tags: [entropy, challenge]

  - id: information-gain
    topic: entropy
    question: Explain information gain to a five year old.
    answer: |
      I hide a toy, and you guess if it is a dinosaur. That is hard! Then I give you a clue: "It has a
      long tail." Now it is easier. Information gain is how much easier a question usually makes your
      guess. A silly question does not help at all.
    points: [A question gives a clue, Gain is how much easier the guess becomes]
    details: |
      The entropy H that a split removes. Each child i counts by its share of the parent's n rows.
      The highest gain wins.
    formula: \text{gain} = H_{parent} - \sum_i \frac{n_i}{n} H_i
    example:
      name: split
      data: toy_clues
      criterion: gain
      feature: squeaks
      show: [branches]
      controls: [feature]
      try: A squeak is no clue at all. Find the best clue.
      goal: gain = best
    tags: [information-gain, eli5]

  - id: information-gain-formula
    topic: entropy
    cloze: >-
      A split's information gain is the entropy of {{c1::the parent}} minus the
      {{c2::size-weighted mean::which mean}} entropy of the children.
    details: It is 0 when every child has the parent's mix, and largest when every child is pure.
    example:
      name: split
      data: toy_clues
      criterion: gain
      feature: colour
      show: [branches, working]
      controls: []
      try: Where do the piles' sizes come into the sum?
      reveal: As the weights 7, 7 and 6, out of 20.
    tags: [information-gain]

  - id: gain-one-minus
    topic: entropy
    question: >-
      True or false? "The parent's entropy is 0.940 and the children's weighted entropy is 0.694,
      so the information gain is 1 − 0.694 = 0.306."
    choices:
      - 'True'
      - 'False (subtract from 0.940)'
      - 'False (divide 0.694 by 0.940)'
    answer: 'False (subtract from 0.940)'
    why:
      'True': Subtracting from 1 works only for a parent that has 1 bit.
      'False (subtract from 0.940)': >-
        Subtract from the **parent's entropy**, and not from 1. The gain is about 0.25.
      'False (divide 0.694 by 0.940)': 'Gain is a difference: the entropy that the split removes.'
    details: |
      "1 − entropy" works only when the parent has 1 bit, as a 50/50 mix has. The example shows this
      split, of 14 days by their weather. Its gain, without rounding on the way, is 0.247.
    example:
      name: split
      criterion: gain
      feature: outlook
      show: [branches, working]
      controls: []
      try: When would 1 − 0.694 have been right?
      reveal: Only if the parent were half yes and half no, with 1 bit.
    tags: [information-gain, spot-the-error]

  - id: gain-by-hand
    topic: entropy
    question: Work out the information gain of a split.
    problem: information-gain
    details: As a check, it lies between 0 and the parent's entropy.
    tags: [information-gain]

  - id: many-valued
    topic: entropy
    question: Why does information gain favour a feature with many values, such as an ID?
    answer: Many values make **tiny children**, which are pure by luck and say nothing of new rows.
    details: |
      A branch for each ID gives the highest gain possible. Gini has the same bias, even in two-way
      splits, since more values offer more cuts to get lucky with.
    example:
      name: split
      data: toy_clues
      criterion: gain
      feature: ID
      ids: 2
      show: [ranking, branches]
      controls: [ids]
      try: The ID means nothing. Give it more values, until it wins.
      goal: id_wins = 1
    tags: [weaknesses, information-gain]

  - id: id-which-way
    topic: entropy
    question: >-
      Each toy has a random ID. Its {start} values become 20, one for each toy. What happens to
      its information gain?
    given: {start: {from: 2, to: 8}}
    predict: {set: {ids: 20}, watch: gain}
    why: A pile of one toy is always pure, so no entropy is left.
    example:
      name: split
      data: toy_clues
      criterion: gain
      feature: ID
      ids: '{start}'
      show: [ranking]
      controls: [ids]
    tags: [information-gain, challenge]

  - id: regression-tree
    topic: regression
    question: Explain a regression tree to a five year old.
    answer: |
      This time you are guessing how heavy a toy is. Your questions sort the toys into piles that
      weigh about the same. A new toy answers the questions and lands on a pile. You guess that it
      weighs what the toys on that pile usually weigh.
    points: [It guesses a number, The guess is what is usual on the toy's pile]
    details: A tree whose target is a number. Each leaf predicts the **mean** of its training rows.
    code: |
      from sklearn.datasets import load_diabetes
      from sklearn.tree import DecisionTreeRegressor

      X, y = load_diabetes(return_X_y=True)
      DecisionTreeRegressor(max_depth=2).fit(X, y).predict(X[:3])
    example:
      name: regression-tree
      data: toy_weights
      view: tree
      leaves: 1
      show: [piles]
      controls: [leaves]
      try: One guess suits few toys. Add leaves, to make three piles or more.
      goal: leaves >= 3
    tags: [two-kinds, eli5]

  - id: regression-leaf
    topic: regression
    question: What does a leaf of a regression tree predict?
    answer: The **mean** of its training rows' targets.
    example:
      name: regression-tree
      data: toy_weights
      view: tree
      leaves: 2
      show: [steps, tree]
      controls: [leaves]
      try: Go down to one leaf. Its step is the mean of all ten toys.
      goal: leaves = 1
    tags: [two-kinds]

  - id: two-kinds
    topic: regression
    cloze: >-
      A tree whose target is a category is a {{c1::classification}} tree, and one whose target is a
      number is a {{c1::regression}} tree.
    details: Only the target decides. Both kinds can have categories and numbers as features.
    example:
      name: regression-tree
      view: kinds
      show: [tree]
      controls: []
      try: Both ask about numbers. So what makes them two kinds?
      reveal: 'Their answers: a class on the left, and grams on the right.'
    tags: [two-kinds]

  - id: continuous-variables
    topic: regression
    question: >-
      True or false? "Decision trees cannot handle continuous variables, such as height or
      weight."
    choices:
      - 'True'
      - 'False (they take them as features and as targets)'
      - 'False (they take them as features, but never as targets)'
    answer: 'False (they take them as features and as targets)'
    why:
      'True': A cut on a number is the commonest question of all.
      'False (they take them as features and as targets)': >-
        They **cut** a continuous feature, and predict a continuous target **in steps**.
      'False (they take them as features, but never as targets)': A regression tree has a continuous target.
    details: Each leaf is one flat step, so a smooth slope takes many leaves.
    example:
      name: regression-tree
      data: toy_weights
      view: tree
      leaves: 4
      show: [steps]
      controls: [leaves]
      try: Add leaves. Does the line ever become smooth?
      reveal: No. The steps only get smaller.
    tags: [two-kinds, spot-the-error]

  - id: variance-reduction
    topic: regression
    question: Explain variance reduction to a five year old.
    answer: |
      One pile has light toys and heavy toys all mixed up, so it is hard to guess a toy's weight. A
      good question puts the light ones together and the heavy ones together. Variance reduction is
      how much more alike the toys in each pile got.
    points: [The toys in a pile get more alike in a number, It measures by how much]
    details: |
      **Variance** is the mean squared distance of a node's targets from their mean. A regression
      tree takes the split that leaves the lowest size-weighted variance in the children. The
      deck "Chance and spread" builds variance up from the start.
    formula: \text{variance} = \frac{\sum (x - \bar{x})^2}{n}
    code: |
      from sklearn.tree import DecisionTreeRegressor

      tree = DecisionTreeRegressor(criterion="squared_error").fit([[0], [1]], [2, 6])
      tree.tree_.impurity[0]  # the root's variance, 4
    example:
      name: split
      data: toy_weights
      criterion: variance
      feature: tail_cm
      show: [piles]
      controls: [feature]
      try: Find the question that puts the light toys together.
      goal: score = best
    tags: [variance, eli5]

  - id: variance-definition
    topic: regression
    question: How does a regression tree choose a split?
    answer: >-
      It takes the one that leaves the lowest **size-weighted variance** in the children, which is
      the largest variance reduction.
    example:
      name: split
      data: toy_weights
      criterion: variance
      show: [spread, working]
      controls: []
      try: Which pile counts for more in the weighted variance?
      reveal: The short toys, as there are 12 of them against 8.
    tags: [variance]

  - id: variance-unweighted
    topic: regression
    question: >-
      True or false? "One child has 2 rows and variance 4, the other 6 rows and variance 0, so
      the split leaves a variance of 2."
    choices:
      - 'True'
      - 'False (it leaves 1)'
      - 'False (it leaves 4)'
    answer: 'False (it leaves 1)'
    why:
      'True': That is the plain average, which ignores the children's sizes.
      'False (it leaves 1)': '**Weight by size**: (2 × 4 + 6 × 0) / 8 = **1**.'
      'False (it leaves 4)': The variances are averaged by size, and not added.
    details: A plain average would reward cutting off a single row, whose variance is always 0.
    example:
      name: split
      criterion: variance
      target: kilos
      data: |
        tail,kilos
        long,2
        long,6
        short,1
        short,1
        short,1
        short,1
        short,1
        short,1
      show: [table, working]
      controls: []
      try: This is that split. Why does the 0 count for more than the 4?
      reveal: Six of the eight toys are in its pile.
    tags: [variance, spot-the-error]

  - id: variance-by-hand
    topic: regression
    question: Work out the variance reduction of a split.
    problem: variance-reduction
    details: All splits of a node share its variance, so the largest reduction leaves the least.
    tags: [variance]

  - id: cart-name
    topic: regression
    question: What does **CART** stand for?
    answer: Classification And Regression Trees.
    details: A classification tree predicts a class, and a regression tree a number.
    example:
      name: regression-tree
      view: kinds
      show: [tree]
      controls: []
      try: Which of these is the C of CART, and which the R?
      reveal: The left one classifies, and the right one is a regression.
    tags: [cart]

  - id: cart-criteria
    topic: regression
    cloze: >-
      CART chooses its splits by {{c1::Gini impurity}} for classification, and by {{c2::variance}}
      for regression.
    details: Either way, it takes the two children with the lowest size-weighted score.
    example:
      name: regression-tree
      view: kinds
      show: [tree]
      controls: []
      try: Which score chose each of these two questions?
      reveal: Gini impurity on the left, and variance on the right.
    tags: [cart]

  - id: validation-numbers
    topic: regression
    question: Which sum shows how well a regression tree does on held-out rows?
    answer: The **sum of squared errors** (SSE). Square each row's miss, and add. Lower is better.
    details: Compare trees on the same rows, since more rows make a larger sum.
    formula: \text{SSE} = \sum (\text{actual} - \text{predicted})^2
    code: |
      from sklearn.tree import DecisionTreeRegressor

      tree = DecisionTreeRegressor(max_depth=3).fit(X_train, y_train)
      sse = ((y_test - tree.predict(X_test)) ** 2).sum()
    example:
      name: regression-tree
      data: toy_weights
      leaves: 10
      show: [curves, working]
      controls: [leaves]
      try: The training SSE is 0. Find the least held-out SSE.
      goal: sse = best_sse
    tags: [validation]

  - id: sse-by-hand
    topic: regression
    question: Work out a regression tree's SSE on held-out rows.
    problem: sse
    details: Squaring makes one miss of 4 cost as much as sixteen misses of 1.
    tags: [validation]

  - id: steps-which-way
    topic: regression
    question: >-
      This tree goes from {start} leaves to {end}. What happens to its SSE on the **held-out**
      toys?
    given: {start: [2, 3, 4], end: [4, 7, 10]}
    where: (start < 4 and end = 4) or (start = 4 and end > 4)
    predict: {set: {leaves: '{end}'}, watch: sse}
    why: Four steps follow the slope. With ten training toys, more steps chase single toys.
    example:
      name: regression-tree
      data: toy_weights
      leaves: '{start}'
      show: [steps]
      controls: [leaves]
    tags: [validation, challenge]

  - id: validation-classes
    topic: regression
    question: Which table shows how well a classification tree does on held-out rows?
    answer: The **confusion matrix**, which counts the rows by actual and by predicted class.
    details: Its diagonal holds the right answers. The other cells show which classes get mixed up.
    code: |
      from sklearn.metrics import confusion_matrix
      from sklearn.tree import DecisionTreeClassifier

      tree = DecisionTreeClassifier(max_depth=3).fit(X_train, y_train)
      confusion_matrix(y_test, tree.predict(X_test))
    example:
      name: tree
      view: holdout
      data: toy_shop
      max_depth: 1
      show: [matrix]
      controls: [max_depth]
      try: Get all but one of the toys onto the diagonal.
      goal: accuracy > 0.97
    tags: [validation]

  - id: glass-box
    topic: strengths
    question: Explain to a five year old why a decision tree is called a glass box.
    answer: |
      Some machines guess "Dinosaur!" and cannot tell you why. A tree is like a box made of glass: you
      can watch the toy roll past each question. "It has a long tail and it is tall, so I said
      dinosaur." Anyone can check that.
    points: [You can see each question that it asked, So anyone can check why it answered so]
    details: Each path from root to leaf is a plain rule. That helps only while the tree is small.
    code: |
      from sklearn.tree import DecisionTreeClassifier, export_text

      print(export_text(DecisionTreeClassifier(max_depth=2).fit(X_train, y_train)))
    example:
      name: tree
      view: follow
      depth: 2
      row: 2
      show: [tree]
      controls: [row]
      try: Read the lit questions aloud. Why is the diplodocus called other?
      reveal: Its tail is over 13.5 cm, like the crocodile's and the dragon's.
    tags: [strengths, eli5]

  - id: interpretable
    topic: strengths
    question: What makes a small decision tree **interpretable**?
    answer: >-
      Each prediction is a **plain rule**, the questions on the path from the root to its leaf.
    example:
      name: tree
      view: follow
      depth: 2
      row: 4
      show: [tree]
      controls: [row]
      try: Say the rule that calls the crocodile other.
      reveal: Its tail is over 8 cm, and over 13.5 cm too.
    tags: [strengths]

  - id: exploring
    topic: strengths
    question: How does a small decision tree give a quick idea of which features matter?
    answer: See which it splits on **near the root**, and how much impurity they remove.
    details: |
      It is only a hint. A useful feature can go unused because a similar one was chosen first. And
      this importance favours features with many values, which have more cuts to get lucky with.
    code: |
      from sklearn.tree import DecisionTreeClassifier

      DecisionTreeClassifier(max_depth=3).fit(X_train, y_train).feature_importances_
    example:
      name: tree
      view: importance
      data: toys
      show: [tree, importance]
      controls: []
      try: Teeth score 0%. Must they be useless?
      reveal: No. They only lost to a better question at each node.
    tags: [strengths]

  - id: new-features
    topic: strengths
    question: How can a decision tree suggest new features for another model?
    answer: A **path** joins conditions, such as "long tail and tall", and that can be a new column.
    details: Features that matter in combination are said to **interact**. Trees find such pairs unasked.
    example:
      name: tree
      view: follow
      depth: 2
      row: 3
      show: [tree, map]
      controls: []
      try: Which new yes-or-no column does the lit box suggest?
      reveal: '"Is its tail between 8 and 13.5 cm?"'
    tags: [strengths]

  - id: no-scaling
    topic: strengths
    question: Why does a tree not need its features scaled, say from grams to kilograms?
    answer: A split depends only on the **order** of the values, and scaling keeps the order.
    details: The cut is scaled along with the feature, and the same rows go left.
    example:
      name: gini-split
      times: 1
      show: [cases, meter]
      controls: [times]
      try: Multiply every tail by 10, and then by 100. What changes?
      reveal: Only the numbers on the axis. The same toys go left.
    tags: [strengths, splitting]

  - id: scaling-which-way
    topic: strengths
    question: Every toy's height is multiplied by {times}. What happens to the Gini of the best cut?
    given: {times: [10, 100], box: {from: 1, to: 20}}
    predict: {set: {times: '{times}'}, watch: best, called: The lowest Gini}
    why: The toys stay in the same order, so the same piles can be made.
    example:
      name: gini-split
      feature: height_cm
      handful: '{box}'
      times: 1
      show: [curve]
      controls: [times]
    tags: [strengths, challenge]

  - id: mixed-types
    topic: strengths
    question: Why can one decision tree mix numbers and categories with so little preparation?
    answer: Each question is about **one feature alone**, so features never need a common scale.
    details: A number is cut, and categories are grouped. Some libraries still want them coded as numbers.
    example:
      name: tree
      data: penguins
      splits: 3
      show: [tree]
      controls: []
      try: Which question is about a category, and not about millimetres?
      reveal: The one about the island.
    tags: [strengths]

  - id: outliers
    topic: strengths
    question: True or false? "Decision trees are immune to outliers."
    choices:
      - 'True'
      - 'False (one in the target can move the splits)'
      - 'False (one in a feature drags every cut)'
    answer: 'False (one in the target can move the splits)'
    why:
      'True': That is nearly true of features, but not of a target.
      'False (one in the target can move the splits)': >-
        An outlier in a regression **target** drags its leaf's mean, and can move the splits.
      'False (one in a feature drags every cut)': Only the order of a feature's values counts.
    details: An extreme value of a *feature* does little harm, since only the order of the values counts.
    example:
      name: regression-tree
      data: toy_weights
      view: tree
      outlier: 4
      show: [steps]
      controls: [outlier]
      try: The shark is far too heavy. Lighten it until it moves no cut.
      goal: cuts_moved = 0
    tags: [strengths, spot-the-error]

  - id: gaps
    topic: strengths
    question: >-
      True or false? "Whether a decision tree copes with missing values depends on the library."
    choices:
      - 'True'
      - 'False (every tree copes with them)'
      - 'False (no tree can)'
    answer: 'True'
    why:
      'True': >-
        Algorithms and libraries differ. Some refuse a missing value, and others send it down a
        branch.
      'False (every tree copes with them)': Some libraries refuse a table that has any.
      'False (no tree can)': Many send such a row down a branch, as this one does.
    details: >-
      Recent scikit-learn trees accept missing values, but text has to be encoded as numbers
      first.
    code: |
      from sklearn.preprocessing import OneHotEncoder
      from sklearn.tree import DecisionTreeClassifier

      coats = OneHotEncoder().fit_transform([["fur"], ["scales"], ["fur"]])
      DecisionTreeClassifier().fit(coats, ["other", "dinosaur", "other"])
    example:
      name: tree
      data: penguins
      splits: 1
      show: [tree]
      controls: []
      try: Where does this tree send a penguin whose flipper was not measured?
      reveal: Down the yes branch, with the short flippers.
    tags: [strengths, spot-the-error]

  - id: unstable
    topic: strengths
    question: Explain to a five year old why decision trees are called unstable.
    answer: |
      Lose just a few toys from your box, and a different question may win. That makes different
      piles, and they need different questions too. A tiny change in the toys can grow a new tree!
    points: [A small change in the toys, It can give a very different tree]
    details: |
      When two splits score nearly alike, a few rows decide between them, and all that lies below
      depends on the winner. Forests average many trees to steady the predictions.
    example:
      name: overfitting
      view: fresh
      data: toys
      depth: 2
      sample: 2
      lost: 0
      show: [map]
      controls: [lost]
      try: Lose toys one at a time, until the trees disagree about a toy.
      goal: differ > 0
    tags: [weaknesses, eli5]

  - id: unstable-definition
    topic: strengths
    question: Why can a few changed rows change a whole decision tree?
    answer: >-
      Splits often score **nearly alike**, so a few rows decide the winner, and everything below
      depends on it.
    example:
      name: overfitting
      view: fresh
      data: toys
      depth: 2
      sample: 2
      lost: 2
      show: [map]
      controls: [sample]
      try: Lose other pairs of toys. Which question never changes, and why?
      reveal: The first. Tails beat the other features by a wide margin.
    tags: [weaknesses]

  - id: axis-cuts
    topic: strengths
    question: Why does a decision tree need many splits to follow a diagonal boundary?
    answer: Each split tests **one feature**, so it cuts along an axis. A diagonal becomes a staircase.
    details: A new feature, such as the difference or ratio of the two, can do it in one cut.
    example:
      name: overfitting
      view: diagonal
      show: [map]
      controls: [depth]
      try: Raise the depth. The stairs get finer; do they ever become a slope?
      reveal: Never. Each cut is level or upright.
    tags: [weaknesses]

  - id: ranges-lose-information
    topic: strengths
    question: What does a tree lose by cutting a number into ranges?
    answer: The **differences within a range**. All the rows in a leaf get the same prediction.
    details: Two values just either side of a cut, though almost equal, can get very different answers.
    example:
      name: regression-tree
      data: toy_weights
      view: tree
      leaves: 2
      show: [piles]
      controls: []
      try: The lizard weighs 10 grams, and the rhino 60. What is guessed?
      reveal: The same for both, as they share a leaf.
    tags: [weaknesses]

  - id: non-parametric
    topic: strengths
    question: Explain to a five year old what it means that a tree is non-parametric.
    answer: |
      Nobody tells you how many questions to ask. An easy box of toys grows a little tree. A tricky
      box grows a big one. The toys decide.
    points: [Its size and shape are not fixed beforehand, The toys decide them]
    details: |
      There is no fixed equation, such as a straight line, with a set number of values to fit. Nor
      need the data follow a given distribution. The model can grow with the data.
    example:
      name: overfitting
      view: fresh
      data: toys
      sample: 8
      lost: 1
      depth: 2
      show: [map]
      controls: []
      try: Without the baby dinosaur, the tree is smaller. Who decided that?
      reveal: The toys did. With the tricky one gone, fewer questions are needed.
    tags: [strengths, eli5]

  - id: non-parametric-definition
    topic: strengths
    question: What makes a model **non-parametric**?
    answer: It has **no fixed form** with a set number of values to fit. It can grow with the data.
    example:
      name: overfitting
      view: diagonal
      show: [map]
      controls: [depth]
      try: Let it grow to more than 20 leaves. No formula limits it.
      goal: leaves > 20
    tags: [strengths]

  - id: assumptions
    topic: strengths
    question: True or false? "Trees are non-parametric, so they make no assumptions."
    choices:
      - 'True'
      - 'False (they assume that boxes fit the data)'
      - 'False (they assume that a straight line fits the data)'
    answer: 'False (they assume that boxes fit the data)'
    why:
      'True': Non-parametric means no fixed form, and not no assumptions.
      'False (they assume that boxes fit the data)': >-
        A tree assumes that **boxes with one answer each** fit the data.
      'False (they assume that a straight line fits the data)': A slanted line is just what they are bad at.
    details: Like any model, it also assumes that new rows are like the old.
    example:
      name: overfitting
      view: diagonal
      depth: 2
      show: [map]
      controls: []
      try: The truth is one slanted line. What shape does the tree insist on?
      reveal: Boxes, with level and upright sides.
    tags: [strengths, spot-the-error]

  - id: max-features
    topic: strengths
    question: >-
      A tree can be made to choose each split from a few features, drawn at random. What does
      `max_features` limit?
    choices:
      - How many features are weighed at each split
      - How many features the whole tree may use
      - How many times one feature may be asked about
    answer: How many features are weighed at each split
    why:
      How many features the whole tree may use: >-
        They are drawn afresh at each split, so the tree may use them all.
      How many times one feature may be asked about: >-
        A feature can be asked about any number of times.
    details: |
      They are drawn afresh, at random, each time, so the whole tree may still use them all. Random
      forests use it to make their trees differ.
    code: |
      from sklearn.tree import DecisionTreeClassifier

      DecisionTreeClassifier(max_features="sqrt", random_state=0).fit(X_train, y_train)
    example:
      name: tree
      view: limits
      data: toys
      max_features: 1
      show: [tree]
      controls: []
      try: Each split saw one random feature. Does the whole tree use only one?
      reveal: No. Each split has a draw of its own.
    tags: [pre-pruning]

  - id: strengths-interview
    topic: strengths
    question: What are the strengths and weaknesses of a single decision tree?
    answer: >-
      A small one can be **read**, and it takes mixed features with **no scaling**. But it **overfits**
      unless limited, is **unstable**, and can follow a slope only in steps.
    points:
      - It is easy to read
      - It needs little preparation of the features
      - It overfits, and a few rows can change it
      - It cuts only along the axes
    example:
      name: overfitting
      view: diagonal
      depth: 3
      show: [map]
      controls: [depth]
      try: Which strength is lost as the staircase gets finer?
      reveal: With so many leaves, the tree is no longer easy to read.
    tags: [strengths, interview]

  - id: id3
    topic: gain-ratio
    question: Explain ID3, the tree algorithm, to a five year old.
    answer: |
      ID3 asks questions like "What colour are you?" and makes a pile for every answer: red, green,
      grey. It always picks the question that makes dinosaurs easiest to guess.
    points: [A pile for every answer, It picks the most helpful question]
    details: Quinlan's early algorithm, made for categorical features. It does not prune.
    example:
      name: algorithms
      data: toy_clues
      algorithm: id3
      show: [tree]
      controls: []
      try: Tails make two piles, and colour three. Why is the tail asked first?
      reveal: It has the most information gain.
    tags: [id3, eli5]

  - id: id3-splits
    topic: gain-ratio
    cloze: >-
      ID3 splits on the feature with the highest {{c1::information gain}}, and makes a branch for
      {{c2::each category}}.
    details: A feature is then used up on that path, since all the rows below share its value.
    example:
      name: algorithms
      algorithm: id3
      data: weather_nominal
      show: [trait, tree]
      controls: []
      try: Why does outlook get three branches, and windy two?
      reveal: Outlook has three categories, and windy has two.
    tags: [id3]

  - id: gain-ratio
    topic: gain-ratio
    question: Explain gain ratio to a five year old.
    answer: |
      Ask "What is your name?" and every toy gets a pile of its own. Very tidy, but no help with a
      new toy! Gain ratio takes points off a question for making lots of little piles.
    points: [Lots of little piles look tidy but do not help, So such a question loses points]
    details: |
      Information gain divided by the **split information**, which is the entropy of the children's
      sizes. It curbs the bias towards many-valued features, but does not always remove it.
    formula: \text{gain ratio} = \frac{\text{gain}}{-\sum_i \frac{n_i}{n} \log_2 \frac{n_i}{n}}
    example:
      name: split
      data: toy_clues
      criterion: gain
      ids: 20
      feature: ID
      show: [ranking]
      controls: [criterion]
      try: The ID is each toy's name, and it wins. Switch to gain ratio.
      goal: id_wins = 0
    tags: [gain-ratio, eli5]

  - id: gain-ratio-divisor
    topic: gain-ratio
    question: Gain ratio divides a split's information gain by what?
    choices:
      - The entropy of the children's sizes
      - The entropy of the parent's classes
      - The weighted entropy of the children's classes
      - The number of children
    answer: The entropy of the children's sizes
    why:
      The entropy of the parent's classes: >-
        That is the same for every split, so it would change no ranking.
      The weighted entropy of the children's classes: That is what the gain subtracts.
      The number of children: >-
        The divisor also depends on their sizes, and eight equal ones give only 3.
    details: |
      That is the split's own entropy. Two equal children divide the gain by 1, four by 2, and eight
      by 3.
    example:
      name: split
      data: toy_clues
      criterion: gain-ratio
      feature: tail
      show: [table, working]
      controls: [feature]
      try: Two equal piles divide by 1. Find a feature that makes three.
      goal: branches = 3
    tags: [gain-ratio]

  - id: gain-ratio-by-hand
    topic: gain-ratio
    question: Work out the gain ratio of a split.
    problem: gain-ratio
    details: The more children, and the more even their sizes, the larger the divisor.
    tags: [gain-ratio]

  - id: ratio-which-way
    topic: gain-ratio
    question: >-
      A random ID makes {ids} piles of toys. What happens to its score when gain ratio takes the
      place of gain?
    given: {ids: {from: 5, to: 14}}
    predict: {set: {criterion: gain-ratio}, watch: score}
    why: More than two even piles have more than 1 bit of split information to divide by.
    example:
      name: split
      data: toy_clues
      criterion: gain
      feature: ID
      ids: '{ids}'
      show: [ranking]
      controls: [criterion]
    tags: [gain-ratio, challenge]

  - id: c45
    topic: gain-ratio
    question: Explain C4.5, the tree algorithm, to a five year old.
    answer: |
      It is a careful toy sorter. It does not trust tiny piles, because they may be tidy just by
      luck. So it keeps only the questions that help with lots of toys.
    points: [It does not trust tiny piles, So its tree is smaller]
    details: The successor of ID3. It adds gain ratio, cuts for numbers, missing values and pruning.
    example:
      name: algorithms
      data: toy_clues
      algorithm: c45
      rival: id3
      show: [tree, rival]
      controls: []
      try: Which of ID3's questions does C4.5 trust?
      reveal: Only the tail. The rest made little piles, and hardly helped.
    tags: [c45, eli5]

  - id: c45-criterion
    topic: gain-ratio
    cloze: >-
      C4.5 takes the split with the best {{c1::gain ratio}}, among those with at least
      {{c2::average information gain}}.
    details: A very lopsided split has a tiny divisor, and could otherwise win with hardly any gain.
    example:
      name: algorithms
      algorithm: c45
      target: kind
      data: |
        colour,wings,kind
        green,no,dinosaur
        green,no,dinosaur
        green,no,dinosaur
        green,no,dinosaur
        red,no,dinosaur
        red,yes,other
        red,yes,other
        red,no,other
        grey,no,dinosaur
        grey,yes,other
        grey,no,other
        grey,no,other
      show: [trait]
      controls: []
      try: Wings have the best ratio. Why is colour chosen?
      reveal: Their gain, 0.31, is below the average of the two gains.
    tags: [c45]

  - id: c45-numbers
    topic: gain-ratio
    question: ID3 makes a branch for each value. What does C4.5 do with a numeric feature?
    answer: It cuts it **in two at a threshold**, such as humidity ≤ 75.
    details: |
      Categories still get a branch each. A number can be cut again lower down. Its gain is charged
      for the many cuts that were tried, so that score can fall below 0.
    example:
      name: algorithms
      algorithm: c45
      data: weather
      show: [tree]
      controls: []
      try: Which question here cuts a number?
      reveal: Humidity ≤ 75. Outlook and windy are categories.
    tags: [c45]

  - id: c45-categories
    topic: gain-ratio
    question: A feature has three categories. How many children do C4.5 and CART give a split on it?
    choices: ['C4.5 three, CART two', Both two, Both three, 'C4.5 two, CART three']
    answer: C4.5 three, CART two
    why:
      Both two: >-
        Only CART insists on two. C4.5 cuts numbers in two, but gives each category a branch.
      Both three: CART always makes two, by putting the categories into two groups.
      C4.5 two, CART three: It is the other way round.
    example:
      name: algorithms
      algorithm: cart
      prune: no
      data: weather_nominal
      rival: c45
      show: [tree, rival]
      controls: []
      try: How does CART ask about the three kinds of outlook?
      reveal: It parts overcast from the rest, and may ask again lower down.
    tags: [c45]

  - id: c45-missing
    topic: gain-ratio
    question: What does C4.5 do with a row whose value for a split's feature is missing?
    answer: It sends a **fraction of the row down every branch**, in proportion to their sizes.
    details: That is why its leaves can hold counts that are not whole numbers.
    example:
      name: algorithms
      algorithm: c45
      focus: gaps
      show: [tree]
      controls: []
      try: Some counts are not whole. What do they hold?
      reveal: Parts of penguins that had a missing value.
    tags: [c45]

  - id: c45-pruning
    topic: gain-ratio
    question: How can C4.5 prune with no held-out rows?
    answer: It is **pessimistic**. It marks each leaf's training error rate up, most of all in small leaves.
    details: A sub-tree becomes a leaf when the errors feared of the leaf are no more than its own.
    example:
      name: algorithms
      algorithm: c45
      focus: pruning
      data: iris
      show: [trait]
      controls: [confidence]
      try: Lower the confidence, to fear more, until it prunes further.
      goal: leaves < 5
    tags: [c45, post-pruning]

  - id: chi-square
    topic: chi-square
    question: Explain chi-square, as a way to judge a split, to a five year old.
    answer: |
      If you dealt your toys into piles with your eyes shut, each pile would get about its fair share
      of dinosaurs. Now make piles with your question. Chi-square says how far they are from fair
      shares.
    points: [Each pile has a fair share of dinosaurs, It says how far the piles are from that]
    details: |
      Pearson's statistic adds a term for each class in each child, for two children or more. O is
      the count observed, and E the count expected if the child had the parent's mix.
    formula: \chi^2 = \sum \frac{(O - E)^2}{E}
    example:
      name: split
      data: toy_clues
      criterion: chi-square
      feature: squeaks
      show: [expected]
      controls: [feature]
      try: These piles have their fair shares. Find two that are far from them.
      goal: chi_square > 7 and branches = 2
    tags: [chi-square, eli5]

  - id: chi-square-expected
    topic: chi-square
    question: Work out an expected count for chi-square.
    problem: expected-count
    details: In a table, that is the row's total times the column's total, over the grand total.
    tags: [chi-square]

  - id: chi-square-root
    topic: chi-square
    question: With O observed and E expected, what does each cell add to chi-square?
    choices:
      - (O − E)² / E
      - √((O − E)² / E)
      - (O − E)² / O
      - (O − E) / E
    answer: (O − E)² / E
    why:
      √((O − E)² / E): >-
        No root is taken. With one, splits can rank differently, and p comes out wrong.
      (O − E)² / O: Divide by the expected count. An observed one may be 0.
      (O − E) / E: Without the square, too many and too few would cancel.
    details: |
      There is **no square root**. The rooted sum can rank splits differently, and chi-square's
      tables do not apply to it.
    example:
      name: split
      data: toy_clues
      criterion: chi-square
      feature: tail
      show: [terms]
      controls: []
      try: Add up the four terms. Is a root taken anywhere?
      reveal: 'No: 2.25 + 1.5 + 2.25 + 1.5 = 7.5.'
    tags: [chi-square]

  - id: chi-square-by-hand
    topic: chi-square
    question: Work out the chi-square of a split.
    problem: chi-square
    details: Two children and two classes have one degree of freedom, where 3.84 gives p = 0.05.
    tags: [chi-square]

  - id: p-value
    topic: chi-square
    question: Explain the p-value of a split to a five year old.
    answer: |
      Your question made tidy piles. Was it luck? Deal the toys with your eyes shut, again and again.
      The p-value is how often luck makes piles that are just as tidy.
    points: ['Deal the toys by luck, many times', It is how often luck does as well]
    details: |
      The chance of a chi-square at least this large, if the feature and the class were unrelated.
      A split whose p is under a chosen level, often 0.05, is called **significant**. It is not the
      chance that the split is useless. The deck "Chance and spread" has a lesson on p-values.
    example:
      name: shuffle
      shuffles: 1
      show: [real, shuffled, luck]
      controls: [shuffles]
      try: Shuffle until luck has done as well as the tails.
      goal: as_good > 0
    tags: [chi-square, eli5]

  - id: p-value-definition
    topic: chi-square
    question: Define the p-value of a split.
    answer: >-
      The chance of a chi-square **at least this large**, if the feature and the class were
      **unrelated**.
    details: >-
      Shuffling measures it. The chi-square formula estimates it, well if every expected count is
      5 or more.
    example:
      name: shuffle
      shuffles: 1000
      show: [luck, working, sentence]
      controls: [feature]
      try: Find a feature that luck matches more than a third of the time.
      goal: p > 0.33
    tags: [chi-square]

  - id: shuffle-the-labels
    topic: chi-square
    question: >-
      Shuffle the labels at least 200 times, and find the feature whose piles are **significant**.
    given: {box: [1, 2, 3, 6, 7, 8, 12, 13, 15]}
    goal: shuffles >= 200 and p < 0.05
    why: >-
      Luck does as well as the tails in under 5% of the shuffles. A few shuffles are too few to
      tell.
    example:
      name: shuffle
      handful: '{box}'
      feature: squeaks
      shuffles: 1
      show: [luck, working]
      controls: [feature, shuffles]
    tags: [chi-square, challenge]

  - id: chi-square-compare
    topic: chi-square
    question: Two splits have different numbers of children. Which is the more significant?
    choices:
      - The one with the smaller p-value
      - The one with the larger chi-square
      - The one with the larger p-value
      - The one with more children
    answer: The one with the smaller p-value
    why:
      The one with the larger chi-square: More children give a larger chi-square by luck alone.
      The one with the larger p-value: A large p means that luck often does as well.
      The one with more children: More children are no evidence by themselves.
    details: |
      More children give a larger chi-square by luck alone. The p-value allows for the **degrees of
      freedom**, (children − 1) × (classes − 1). Only when those are equal does the larger
      chi-square always win.
    example:
      name: split
      criterion: chi-square
      feature: outlook
      show: [ranking, working]
      controls: []
      try: Outlook has a larger χ² than humidity. Why does it lose?
      reveal: Its three branches have 2 degrees of freedom, so its p is larger.
    tags: [chi-square]

  - id: needs-classes
    topic: chi-square
    question: >-
      True or false? "Chi-square and entropy can choose a split only when the target is a class."
    choices:
      - 'True'
      - 'False (entropy also suits numbers)'
      - 'False (chi-square also suits numbers)'
    answer: 'True'
    why:
      'True': Both work on **counts of each class**. For a target that is a number, use variance.
      'False (entropy also suits numbers)': >-
        It needs each class's share, so numbers would first have to be binned.
      'False (chi-square also suits numbers)': >-
        It compares counts in a table, so it needs classes to count.
    example:
      name: split
      data: toy_clues
      criterion: chi-square
      feature: tail
      show: [expected]
      controls: []
      try: Could you fill in this table if the target were grams?
      reveal: No. There would be no classes to head its columns.
    tags: [chi-square, spot-the-error]

  - id: chaid
    topic: chi-square
    question: Explain CHAID, the tree algorithm, to a five year old.
    answer: |
      Make a pile for each colour of toy. If two piles have about the same mix of dinosaurs, push them
      together. CHAID keeps piles apart only when they are too different to be just luck.
    points: [Piles that are alike are pushed together, Only differences beyond luck are kept]
    details: |
      Chi-square Automatic Interaction Detection. It tests whether each feature and the target are
      independent, and a split may have many branches.
    example:
      name: algorithms
      data: toy_clues
      algorithm: chaid
      show: [tree]
      controls: [alpha]
      try: Colour could be luck, so it makes no piles. Raise alpha until it does.
      goal: leaves > 2
    tags: [chaid, eli5]

  - id: chaid-name
    topic: chi-square
    question: What does **CHAID** stand for?
    answer: Chi-square Automatic Interaction Detection.
    details: It tests by chi-square whether each feature and the target are related.
    example:
      name: algorithms
      data: titanic
      algorithm: chaid
      show: [trait]
      controls: []
      try: Which line shows the CH of its name at work?
      reveal: The one with χ², which is chi-square.
    tags: [chaid]

  - id: chaid-merges
    topic: chi-square
    cloze: >-
      Before it splits, CHAID puts numbers into {{c1::bins (ranges)}}, and merges categories that
      {{c2::do not differ significantly in the target}}.
    details: Each group that is left becomes a branch. Ordered categories merge only with neighbours.
    example:
      name: algorithms
      algorithm: chaid
      show: [trait]
      controls: []
      try: Ten bins of flipper length became four groups. Why?
      reveal: Neighbouring bins with much the same mix of penguins were merged.
    tags: [chaid]

  - id: chaid-chooses
    topic: chi-square
    question: Which feature does CHAID split on?
    choices:
      - The one with the smallest adjusted p-value
      - The one with the largest chi-square statistic
      - The one with the highest information gain
      - The one with the lowest weighted Gini
    answer: The one with the smallest adjusted p-value
    why:
      The one with the largest chi-square statistic: That would favour splits with many children.
      The one with the highest information gain: >-
        CHAID goes by a test of significance, and not by entropy.
      The one with the lowest weighted Gini: That is CART.
    details: |
      Each p comes from a chi-square test of independence. The **Bonferroni** adjustment multiplies
      it by the number of ways in which the categories could have been grouped, since more tries
      give luck more chances.
    example:
      name: algorithms
      algorithm: chaid
      show: [trait]
      controls: []
      try: Why is p multiplied by so much?
      reveal: The bins, and the missing values, can make four groups in 372 ways.
    tags: [chaid]

  - id: chaid-stops
    topic: chi-square
    question: CHAID does not prune. What keeps its trees from growing too large?
    answer: It **stops** at any node where no split is significant.
    details: That is early stopping, so it can miss features that matter only together.
    example:
      name: algorithms
      algorithm: chaid
      data: weather_nominal
      show: [trait, tree]
      controls: [alpha]
      try: With 14 rows nothing is significant. Raise alpha until a tree grows.
      goal: leaves > 1
    tags: [chaid]

  - id: grafting
    topic: adding
    question: Explain grafting a decision tree to a five year old.
    answer: |
      Your tree is finished, but one pile is still a jumble. You need not start again. Stick a new
      little branch of questions on just there, as a gardener ties a new twig onto an old tree. That
      is grafting.
    points: [The tree is already finished, A new branch is added in one place]
    details: Grafting **adds a section** to an existing tree, where pruning takes one away.
    example:
      name: pruning
      view: graft
      data: pond
      levels: 0
      show: [tree]
      controls: [levels]
      try: Graft a branch onto the lit jumble of toy ducks and hens.
      goal: levels > 0
    tags: [terms, eli5]

  - id: grafting-definition
    topic: adding
    question: What do we call adding a new section to a finished decision tree?
    answer: grafting
    accept: [graft, a graft]
    example:
      name: pruning
      view: graft
      data: pond
      levels: 1
      show: [tree, errors]
      controls: [levels]
      try: Make the grafted section two levels deep.
      goal: levels = 2
    tags: [terms]

  - id: graft-which-way
    topic: adding
    question: >-
      A branch of depth {levels} is grafted onto the lit leaf. What happens to the error on
      **validation** toys?
    given: {levels: [1, 2, 3], split: [0, 7, 8, 9]}
    predict: {set: {levels: '{levels}'}, watch: error}
    why: >-
      This tree already holds the whole rule. All that a graft can learn here is its odd toys.
    example:
      name: pruning
      view: graft
      sample: '{split}'
      levels: 0
      show: [tree]
      controls: [levels]
    tags: [terms, challenge]

  - id: boosting
    topic: adding
    question: Explain boosting to a five year old.
    answer: |
      One friend sorts your toys and gets a few wrong. The next friend tries extra hard on those toys.
      The next tries extra hard on the ones that are still tricky. For a new toy, they all vote, and
      the better sorters get a bigger say.
    points:
      - Each sorter works on what the earlier ones got wrong
      - They all have a say in the answer
    details: |
      Trees are grown one after another, each to mend the mistakes so far. AdaBoost, and C5.0's
      variant of it, give the missed rows more weight, and then vote. Gradient boosting instead fits
      each tree to the error that is left, and adds the trees up.
    code: |
      from sklearn.ensemble import AdaBoostClassifier

      AdaBoostClassifier(n_estimators=10).fit(X_train, y_train)
    example:
      name: algorithms
      data: toys
      algorithm: boosted
      trials: 1
      show: [weights]
      controls: [trials]
      try: Go to the second trial. Which toys will it try hardest on?
      reveal: The four that the first tree got wrong.
    tags: [c50, eli5]

  - id: c50
    topic: adding
    cloze: >-
      C5.0, the successor of C4.5, prunes more. It can also let many trees vote ({{c1::boosting}}),
      drop unhelpful features before it grows ({{c2::winnowing}}), and treat some errors as worse than
      others ({{c3::misclassification costs}}).
    details: Those three are options. Its extra pruning pass over the whole tree is on by default.
    example:
      name: algorithms
      data: toy_clues
      algorithm: boosted
      focus: winnowing
      show: [trait]
      controls: []
      try: Why are colour and squeaks dropped?
      reveal: A trial tree does no worse without them.
    tags: [c50]

  - id: same-tree
    topic: adding
    question: True or false? "ID3, C4.5 and C5.0 use one criterion, so they grow the same tree."
    choices:
      - 'True'
      - 'False (ID3 uses gain, and they prune differently)'
      - 'False (ID3 uses Gini, and the other two use plain gain)'
    answer: 'False (ID3 uses gain, and they prune differently)'
    why:
      'True': They differ in both the criterion and the pruning.
      'False (ID3 uses gain, and they prune differently)': >-
        ID3 uses **gain** and the other two **gain ratio**, and each treats pruning differently.
      'False (ID3 uses Gini, and the other two use plain gain)': Gini is CART's. ID3 uses information gain.
    details: On the iris flowers, with default settings, C4.5 ends with 5 leaves and C5.0 with 4.
    example:
      name: algorithms
      data: toy_clues
      algorithm: id3
      rival: c45
      show: [tree, rival]
      controls: []
      try: These two grew on the very same toys. Why is one so much smaller?
      reveal: C4.5 prunes, and ID3 does not.
    tags: [c50, id3, c45, spot-the-error]

  - id: cost-which-way
    topic: adding
    question: >-
      Missing an Adelie penguin now costs {cost} times as much as a false alarm. What happens to the
      **false alarms**?
    given: {cost: [20, 50]}
    predict: {set: {cost: '{cost}'}, watch: false_alarms, called: The false alarm count}
    why: To miss fewer, it must say "Adelie" more often, and so more often wrongly.
    example:
      name: algorithms
      algorithm: boosted
      focus: costs
      cost: 1
      show: [trait]
      controls: [cost]
    tags: [c50, challenge]
