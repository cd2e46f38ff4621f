name: Decision trees
cards:
  - id: decision-tree
    question: Explain a decision tree to a five year old.
    answer: |
      You sort your toys by asking questions. "Is its tail short?" Yes goes on one pile, and no goes
      on another. Then you ask each pile a new question, until the dinosaurs have piles of their
      own. Those questions are a decision tree. They help you guess a new toy, too.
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
      view: grow
      splits: 1
      try: Add one split at a time, until the dinosaurs have piles of their own.
    tags: [basics, eli5]

  - id: supervised
    question: Why is growing a decision tree called **supervised** learning?
    answer: It learns from rows whose right answer, the **target**, is already known.
    details: Those are the **training** rows. Without their answers, it could not tell a good question.
    code: |
      from sklearn.tree import DecisionTreeClassifier

      clf = DecisionTreeClassifier().fit(X_train, y_train)  # y_train holds the answers
    example:
      name: tree
      view: grow
      splits: 0
      try: The tree knows each toy's kind. Add splits, and see it use that to sort.
    tags: [basics]

  - id: split
    question: Explain a split in a decision tree to a five year old.
    answer: |
      Hold a stick next to each toy's tail. Tails longer than the stick go on one pile, and the rest
      go on another. One big pile has become two smaller piles. That is a split. A good stick puts
      most of the dinosaurs together.
    details: |
      A split divides a group of rows by a question about one feature. For a number, the question is
      "is it at or below this **cut**?" Yes goes left, and no goes right. For a **categorical**
      feature, such as colour, the categories are shared out among two or more groups.
    example:
      name: gini-split
      cut: 2.5
      try: The cut is the stick. Which length sorts the toys best?
    tags: [basics, eli5]

  - id: tree-parts
    question: Explain a decision tree's root, branches and leaves to a five year old.
    answer: |
      All your toys start in one big heap. That is the root. Each question sends them down different
      paths, to smaller heaps. Those paths are the branches. A heap where you stop asking is a leaf.
      It is a tree standing on its head!
    details: Each heap is a **node**. Nodes that ask a question are called decision, or internal, nodes.
    example:
      name: tree
      view: parts
      part: root
      try: The root is lit. Change the part to branch, and then to leaf.
    tags: [terms, eli5]

  - id: parent-and-child
    cloze: >-
      Each group of rows in a tree is a node. The node that is split is the {{c1::parent}}, and the
      nodes that it splits into are its {{c2::children}}.
    details: Each of the parent's rows goes to exactly one child, so the children add up to it.
    example:
      name: tree
      view: parts
      part: parent
      try: Change the part to child. Which nodes are lit both times?
    tags: [terms]

  - id: root
    question: What do we call the first node of a tree, which holds all the training rows?
    answer: root
    accept: [root node, a root, the root, a root node, the root node]
    details: It has no parent. Trees are drawn upside down, with the root at the top.
    example:
      name: tree
      view: parts
      part: root
      try: Follow any leaf back through its parents. Where do you always end?
    tags: [terms]

  - id: leaf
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
      try: Each lit node gives an answer, and asks nothing. Find its box.
    tags: [terms]

  - id: sub-tree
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
      try: Cover all but the lit nodes. Is what is left a tree? Where is its root?
    tags: [terms]

  - id: predicting
    question: How does a decision tree predict the class of a new row?
    answer: |
      As in twenty questions, each answer picks the next question, from the root down to a leaf.
      The prediction is that **leaf's commonest class**.
    details: The shares of the classes in that leaf are the predicted probabilities.
    code: |
      from sklearn.tree import DecisionTreeClassifier

      clf = DecisionTreeClassifier(max_depth=3).fit(X_train, y_train)
      clf.predict(X_test[:1]), clf.predict_proba(X_test[:1])
    example:
      name: tree
      view: follow
      asked: 0
      try: Raise Asked one question at a time. Then follow another row.
    tags: [basics]

  - id: prediction-by-hand
    question: Follow a row down a tree to its prediction.
    problem: tree-prediction
    details: Only the questions on its own path matter to a row.
    tags: [basics]

  - id: pure-node
    question: A **pure** node of a decision tree
    answer: A node whose rows all belong to one class
    reverse: true
    details: A pile of dinosaurs alone is pure, and so is a pile with none. It needs no more splits.
    example:
      name: gini-split
      cut: 3.5
      try: The left pile is pure. One step to the right, a dinosaur spoils it.
    tags: [terms]

  - id: gini
    question: Explain Gini impurity to a five year old.
    answer: |
      Shut your eyes and take a toy from the pile. Look, put it back, and take one again. Did you get
      one dinosaur and one other toy? Gini impurity is how often that happens. In a pile of only
      dinosaurs, it never does. In a jumbled pile, it happens a lot.
    details: |
      The chance that two random picks from a node differ in class, the first being put back. Lower
      is purer, and a pure node scores 0. In the formula, p is each class's share of the node.
      scikit-learn uses it by default to choose splits.
    formula: \text{Gini} = 1 - \sum_k p_k^2
    code: |
      from sklearn.tree import DecisionTreeClassifier

      clf = DecisionTreeClassifier(criterion="gini").fit(X_train, y_train)
      clf.tree_.impurity[0]  # of the root
    example:
      name: impurity
      cats: 6
      dogs: 2
      try: Take the dogs out of this pile. Then make it as jumbled as you can.
    tags: [gini, eli5]

  - id: gini-by-hand
    question: Work out a node's Gini impurity.
    problem: gini
    details: Square each class's share, add the squares, and take the sum from 1.
    tags: [gini]

  - id: gini-two-forms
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
      focus: purity
      try: Take the dogs out. Purity goes to 1; where does impurity go?
    tags: [gini]

  - id: gini-mixed-up
    question: 'Spot the error: "A node is 90% one class and 10% another, so its Gini impurity is 0.82."'
    answer: 0.9² + 0.1² = 0.82 is its **purity**. The impurity is 1 − 0.82 = **0.18**.
    details: A nearly pure node must have an impurity near 0. With two classes it never passes 0.5.
    example:
      name: impurity
      cats: 9
      dogs: 1
      try: Switch the focus to purity. The other cells light up, and make 0.82.
    tags: [gini, spot-the-error]

  - id: purity-by-hand
    question: Work out a node's Gini purity.
    problem: gini-purity
    details: A pure node has purity 1, and an even mix of k classes has 1/k.
    tags: [gini]

  - id: gini-range
    cloze: >-
      With two classes, Gini impurity runs from {{c1::0}} for a pure node to {{c2::0.5}} for an
      even mix.
    details: In an even mix, the second pick differs from the first half of the time.
    example:
      name: impurity
      cats: 5
      dogs: 5
      try: Using only cats and dogs, can you get above 0.5? Can you reach 0?
    tags: [gini]

  - id: gini-many-classes
    question: A node is an even mix of three classes. What is its Gini impurity?
    choices:
      - 2/3
      - 1/3
      - 0.5, the most that Gini can be
      - Undefined, as Gini is for two classes only
    answer: 2/3
    details: |
      There is one square for each class: 1 − 3 × (1/3)² = 2/3. With k classes the highest impurity
      is 1 − 1/k, so 0.5 is the limit only for two.
    example:
      name: impurity
      cats: 4
      dogs: 4
      birds: 4
      try: Three even kinds score 0.667. Guess the score with 4 fish, then add them.
    tags: [gini]

  - id: weighted-gini
    question: Explain the weighted Gini of a split to a five year old.
    answer: |
      You have made two piles. Check how jumbled each one is, and let the bigger pile count for more,
      because more toys are in it. One tidy little pile is not much help if all the other toys are
      still in a big jumble.
    details: |
      A split's score is the mean of its children's impurities, each weighted by its share of the
      parent's rows. The lowest score wins. Below, n counts the rows and G is the Gini impurity, on
      the left (L) and on the right (R).
    formula: G_{split} = \frac{n_L G_L + n_R G_R}{n_L + n_R}
    example:
      name: gini-split
      cut: 15.5
      try: The right pile is pure, but it holds one toy. Press b and compare.
    tags: [gini, eli5]

  - id: weighted-gini-by-hand
    question: Work out the weighted Gini impurity of a split.
    problem: gini-split
    details: The plain mean would let a small child count as much as a large one.
    tags: [gini]

  - id: candidate-cuts
    question: A feature is a continuous number. Which cuts does a tree need to try?
    answer: One between each two neighbouring values in sorted order, usually the midpoint.
    details: |
      Any cut within the same gap makes the same two groups, so m distinct values give only m − 1
      splits. This is how trees handle continuous features.
    example:
      name: gini-split
      data: weather
      feature: humidity
      try: Step through the cuts. Each one falls halfway between two humidities.
    tags: [splitting]

  - id: choosing-a-split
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
      try: Press b on each feature. Which would the tree ask about first?
    tags: [splitting]

  - id: best-split-by-hand
    question: Choose the best of three splits by Gini.
    problem: best-split
    details: A pure child is not enough. If it is small, most rows are still in a jumble.
    tags: [splitting, gini]

  - id: gini-never-worse
    question: Can a split's weighted Gini be higher than its parent's, on the training rows?
    answer: No. At worst it is equal, when both children have the same mix as the parent.
    details: |
      One child can be more mixed than the parent, but the weighted mean cannot. So a fall in
      training impurity is no proof that a split will help on new rows.
    example:
      name: gini-split
      feature: height_cm
      try: The parent scores 0.480. Look for a cut that scores more.
    tags: [gini, splitting]

  - id: entropy
    question: Explain entropy to a five year old.
    answer: |
      Shut your eyes and pull a toy from the pile. How hard is it to guess what you got? If they are
      all dinosaurs, there is no surprise at all. If half are dinosaurs, you really cannot tell.
      Entropy is how much surprise you can expect from the pile.
    details: |
      Another measure of impurity, in **bits**. One bit is the doubt in one toss of a fair coin.
      p is each class's share of the node, and an absent class adds nothing.
    formula: H = -\sum_k p_k \log_2 p_k
    code: |
      from sklearn.tree import DecisionTreeClassifier

      clf = DecisionTreeClassifier(criterion="entropy").fit(X_train, y_train)
      clf.tree_.impurity[0]  # of the root, in bits
    example:
      name: impurity
      focus: entropy
      cats: 4
      dogs: 4
      try: Take the dogs out one by one, and watch the surprise drain away.
    tags: [entropy, eli5]

  - id: entropy-formula
    question: Which is a node's entropy in bits, where p is each class's share?
    choices:
      - −Σ p log₂ p
      - Σ p log₂ p
      - −Σ p ln p
      - 1 − Σ p²
    answer: −Σ p log₂ p
    details: −log₂ p is the surprise of drawing that class, and p is how often you draw it.
    example:
      name: impurity
      focus: entropy
      cats: 6
      dogs: 2
      try: Follow each line of the table. Why is a dog worth 2 bits of surprise?
    tags: [entropy]

  - id: entropy-landmarks
    cloze: >-
      Entropy is {{c1::0}} for a pure node, and {{c2::1 bit}} for an even mix of two classes.
    details: Gini impurity is lowest and highest at the same two mixes, but its peak is 0.5.
    example:
      name: impurity
      focus: entropy
      cats: 6
      dogs: 3
      try: Make the entropy exactly 1, and then exactly 0.
    tags: [entropy]

  - id: entropy-above-one
    question: What is the highest entropy that a node with k classes can have, in bits?
    choices:
      - log₂ k
      - 1, whatever k is
      - 1 − 1/k
      - k
    answer: log₂ k
    details: |
      The limit is 1 only for two classes. An even mix of four classes has 2 bits, as it takes two
      yes-or-no questions to name one.
    example:
      name: impurity
      focus: entropy
      cats: 3
      dogs: 3
      birds: 3
      fish: 3
      try: Four even kinds make 2 bits. Can any other mix of them make more?
    tags: [entropy]

  - id: entropy-by-hand
    question: Work out a node's entropy.
    problem: entropy
    details: 'As a check, it lies between 0 and log₂ k: 1 for two classes, and 1.585 for three.'
    tags: [entropy]

  - id: information-gain
    question: Explain information gain to a five year old.
    answer: |
      I hide a toy, and you guess if it is a dinosaur. That is hard! Then I give you a clue: "It has a
      long tail." Now it is easier. Information gain is how much easier a question usually makes your
      guess. A silly question does not help at all.
    details: |
      The entropy H that a split removes. Each child i counts by its share of the parent's n rows.
      The highest gain wins.
    formula: \text{gain} = H_{parent} - \sum_i \frac{n_i}{n} H_i
    example:
      name: split
      criterion: gain
      try: Each feature is a clue to "Will we play?" Which helps most? Which least?
    tags: [information-gain, eli5]

  - id: information-gain-formula
    cloze: >-
      A split's information gain is the entropy of {{c1::the parent}} minus the
      {{c2::size-weighted mean::which mean}} entropy of the children.
    details: It is 0 when every child has the parent's mix, and largest when every child is pure.
    example:
      name: split
      criterion: gain
      data: cricket
      try: Find the sizes 10 and 20 in the working. Then pick the feature class.
    tags: [information-gain]

  - id: gain-one-minus
    question: |
      Spot the error: "The parent's entropy is 0.940 and the children's weighted entropy is 0.694,
      so the information gain is 1 − 0.694 = 0.306."
    answer: Subtract from the **parent's entropy**, and not from 1. The gain is about 0.25.
    details: |
      "1 − entropy" works only when the parent has 1 bit, as a 50/50 mix has. This is the split on
      outlook in the weather data, whose gain, without rounding on the way, is 0.247.
    example:
      name: split
      criterion: gain
      feature: outlook
      try: The entropy before is 0.940. Change the data to cricket, where it is 1.
    tags: [information-gain, spot-the-error]

  - id: gain-by-hand
    question: Work out the information gain of a split.
    problem: information-gain
    details: As a check, it lies between 0 and the parent's entropy.
    tags: [information-gain]

  - id: many-valued
    question: Why does information gain favour a feature with many values, such as an ID?
    answer: Many values make **tiny children**, which are pure by luck and say nothing of new rows.
    details: |
      A branch for each ID gives the highest gain possible. Gini has the same bias, even in two-way
      splits, since more values offer more cuts to get lucky with.
    example:
      name: split
      criterion: gain
      ids: 2
      try: The ID means nothing. Give it more values, or press i, and see it win.
    tags: [weaknesses, information-gain]

  - id: gain-ratio
    question: Explain gain ratio to a five year old.
    answer: |
      Ask "What is your name?" and every toy gets a pile of its own. Very tidy, but no help with a
      new toy! Gain ratio takes points off a question for making lots of little piles. It likes
      questions that tidy well with just a few.
    details: |
      Information gain divided by the **split information**, which is the entropy of the children's
      sizes. It curbs the bias towards many-valued features, but does not always remove it.
    formula: \text{gain ratio} = \frac{\text{gain}}{-\sum_i \frac{n_i}{n} \log_2 \frac{n_i}{n}}
    example:
      name: split
      criterion: gain-ratio
      data: penguins
      ids: 344
      feature: ID
      try: 'Each penguin has its own ID, and it loses. Switch to gain: who wins?'
    tags: [gain-ratio, eli5]

  - id: gain-ratio-divisor
    question: Gain ratio divides a split's information gain by what?
    choices:
      - The entropy of the children's sizes
      - The entropy of the parent's classes
      - The weighted entropy of the children's classes
      - The number of children
    answer: The entropy of the children's sizes
    details: |
      That is the split's own entropy. Two equal children divide the gain by 1, four by 2, and eight
      by 3.
    example:
      name: split
      criterion: gain-ratio
      feature: humidity
      try: 'Two equal branches divide by 1. Pick the feature outlook: it has three.'
    tags: [gain-ratio]

  - id: gain-ratio-by-hand
    question: Work out the gain ratio of a split.
    problem: gain-ratio
    details: The more children, and the more even their sizes, the larger the divisor.
    tags: [gain-ratio]

  - id: chi-square
    question: Explain chi-square, as a way to judge a split, to a five year old.
    answer: |
      If you dealt your toys into piles with your eyes shut, each pile would get about its fair share
      of dinosaurs. Now make piles with your question. Chi-square says how far they are from fair
      shares. If they are very far, it is hard to believe that it was just luck.
    details: |
      Pearson's statistic adds a term for each class in each child, for two children or more. O is
      the count observed, and E the count expected if the child had the parent's mix.
    formula: \chi^2 = \sum \frac{(O - E)^2}{E}
    example:
      name: split
      criterion: chi-square
      data: cricket
      try: Compare the branches with their fair shares, E. Pick the feature class.
    tags: [chi-square, eli5]

  - id: chi-square-expected
    question: Work out an expected count for chi-square.
    problem: expected-count
    details: In a table, that is the row's total times the column's total, over the grand total.
    tags: [chi-square]

  - id: chi-square-root
    question: With O observed and E expected, what does each cell add to chi-square?
    choices:
      - (O − E)² / E
      - √((O − E)² / E)
      - (O − E)² / O
      - (O − E) / E
    answer: (O − E)² / E
    details: |
      There is **no square root**. The rooted sum can rank splits differently, and chi-square's
      tables do not apply to it.
    example:
      name: split
      criterion: chi-square
      data: cricket
      feature: gender
      try: 'The four terms are 1.8, 1.8, 0.9 and 0.9. Add them: is any root taken?'
    tags: [chi-square]

  - id: chi-square-by-hand
    question: Work out the chi-square of a split.
    problem: chi-square
    details: Two children and two classes have one degree of freedom, where 3.84 gives p = 0.05.
    tags: [chi-square]

  - id: p-value
    question: Explain the p-value of a split to a five year old.
    answer: |
      Your question made tidy piles. But was it luck? Deal the toys into piles of the same sizes with
      your eyes shut, again and again. The p-value is how often luck does as well as your question,
      or better. If that hardly ever happens, your question looks good.
    details: |
      The chance of a chi-square at least this large, if the feature and the class were unrelated.
      A split whose p is under a chosen level, often 0.05, is called **significant**. It is not the
      chance that the split is useless.
    example:
      name: split
      criterion: chi-square
      data: cricket
      try: One feature's p is under 0.05. Which one could easily be luck?
    tags: [chi-square, eli5]

  - id: chi-square-compare
    question: Two splits have different numbers of children. Which is the more significant?
    choices:
      - The one with the smaller p-value
      - The one with the larger chi-square
      - The one with the larger p-value
      - The one with more children
    answer: The one with the smaller p-value
    details: |
      More children give a larger chi-square by luck alone. The p-value allows for the **degrees of
      freedom**, (children − 1) × (classes − 1). Only when those are equal does the larger chi-
      square always win.
    example:
      name: split
      criterion: chi-square
      feature: outlook
      try: Outlook has a larger χ² than humidity, yet loses. Compare their freedom.
    tags: [chi-square]

  - id: regression-tree
    question: Explain a regression tree to a five year old.
    answer: |
      This time you are guessing how heavy a toy is. Your questions sort the toys into piles that
      weigh about the same. A new toy answers the questions and lands on a pile. You guess that it
      weighs what the toys on that pile usually weigh.
    details: A tree whose target is a number. Each leaf predicts the **mean** of its training rows.
    code: |
      from sklearn.datasets import load_diabetes
      from sklearn.tree import DecisionTreeRegressor

      X, y = load_diabetes(return_X_y=True)
      DecisionTreeRegressor(max_depth=2).fit(X, y).predict(X[:3])
    example:
      name: regression-tree
      view: tree
      leaves: 2
      try: Each step is one pile's usual value. Add leaves to make more piles.
    tags: [two-kinds, eli5]

  - id: two-kinds
    cloze: >-
      A tree with a categorical target is a {{c1::classification}} tree, and one with a continuous
      target is a {{c1::regression}} tree.
    details: Only the target decides. Both kinds can have categories and numbers as features.
    example:
      name: regression-tree
      view: tree
      try: These leaves give numbers, not classes. Find each one's step.
    tags: [two-kinds]

  - id: continuous-variables
    question: 'Spot the error: "Decision trees cannot handle continuous variables."'
    answer: They can. They **cut** a continuous feature, and predict a continuous target **in steps**.
    details: Each leaf is one flat step, so a smooth slope takes many leaves.
    example:
      name: regression-tree
      leaves: 4
      try: 'Input and target are both continuous. Add leaves: is it ever smooth?'
    tags: [two-kinds, spot-the-error]

  - id: variance-reduction
    question: Explain variance reduction to a five year old.
    answer: |
      One pile has tiny toys and giant toys all mixed up, so it is hard to guess a toy's size. A good
      question puts the little ones together and the big ones together. Now the toys in each pile are
      more alike. Variance reduction is how much more alike they got.
    details: |
      **Variance** is the mean squared distance of a node's targets from their mean. A regression
      tree takes the split that leaves the lowest size-weighted variance in the children.
    formula: \text{variance} = \frac{\sum (x - \bar{x})^2}{n}
    code: |
      from sklearn.tree import DecisionTreeRegressor

      tree = DecisionTreeRegressor(criterion="squared_error").fit([[0], [1]], [2, 6])
      tree.tree_.impurity[0]  # the root's variance, 4
    example:
      name: split
      criterion: variance
      data: abalone
      try: Step through the features. Which leaves the ring counts most alike?
    tags: [variance, eli5]

  - id: variance-unweighted
    question: |
      Spot the error: "One child has 2 rows and variance 4, the other 6 rows and variance 0, so the
      split leaves a variance of 2."
    answer: '**Weight by size**: (2 × 4 + 6 × 0) / 8 = **1**.'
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
      try: This is that split. Find the sizes 2 and 6 in the working.
    tags: [variance, spot-the-error]

  - id: variance-by-hand
    question: Work out the variance reduction of a split.
    problem: variance-reduction
    details: All splits of a node share its variance, so the largest reduction leaves the least.
    tags: [variance]

  - id: overfitting
    question: Explain overfitting to a five year old.
    answer: |
      You ask so many questions that you learn silly things, like "A toy with jam on its foot is a
      dinosaur." That works for every toy in your own box. Then your friend brings new toys, and you
      get lots wrong. You learned your toys, and not what makes a dinosaur.
    details: |
      The model fits the accidents, or **noise**, of its training rows, and does worse on new ones.
      A tree with no limits is very prone to it, since it splits until its leaves are pure.
    code: |
      from sklearn.tree import DecisionTreeClassifier

      clf = DecisionTreeClassifier().fit(X_train, y_train)
      clf.score(X_train, y_train), clf.score(X_test, y_test)
    example:
      name: overfitting
      try: Many tiny boxes hold one stray bird. Press b, and see them go.
    tags: [weaknesses, overfitting, eli5]

  - id: validation
    question: Explain validating a decision tree to a five year old.
    answer: |
      Before you make up your questions, hide some toys under the bed. When you have finished, fetch
      them and try your questions on them. If those toys land on the right piles too, your questions
      really work.
    details: |
      Judge a tree on **held-out** rows, which it did not learn from. **Cross-validation** holds out
      each part of the data in turn. Rows used to choose a tree's size flatter it a little, so keep
      other **test** rows for the final score.
    example:
      name: tree
      view: holdout
      try: Deepen the tree. Which accuracy reaches 100%, training or held out?
    tags: [validation, eli5]

  - id: validation-classes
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
      max_depth: 1
      try: One flower is never predicted. Find its empty column, then add depth.
    tags: [validation]

  - id: validation-numbers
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
      leaves: 20
      try: The training SSE is 0. Press b for the size with the least held-out SSE.
    tags: [validation]

  - id: sse-by-hand
    question: Work out a regression tree's SSE on held-out rows.
    problem: sse
    details: Squaring makes one miss of 4 cost as much as sixteen misses of 1.
    tags: [validation]

  - id: overfitting-curves
    cloze: >-
      As a tree grows ever larger on noisy data, its error on the training rows {{c1::keeps falling}},
      while its error on held-out rows typically {{c2::falls, then rises}}.
    details: Too small a tree **underfits**, and is poor on both. Choose the size by the held-out error.
    example:
      name: overfitting
      depth: 0
      try: Raise the depth a step at a time. Where does the test error turn?
    tags: [weaknesses, overfitting]

  - id: not-always-perfect
    question: 'Spot the error: "A tree with no limits always scores 100% on its training rows."'
    answer: Not when rows with **equal features have different labels**. No question can part them.
    details: They share a leaf, which predicts their commonest class and gets the others wrong.
    example:
      name: overfitting
      view: equal-rows
      try: No depth gets these right. Change the data to pond, with no equal rows.
    tags: [weaknesses, spot-the-error]

  - id: unstable
    question: Explain to a five year old why decision trees are called unstable.
    answer: |
      Swap just a few toys in your box, and a different first question may win. That makes different
      piles, and they need different questions too. A tiny change in the toys can grow a whole new
      tree!
    details: |
      When two splits score nearly alike, a few rows decide between them, and all that lies below
      depends on the winner. Forests average many trees to steady the predictions.
    example:
      name: overfitting
      view: fresh
      data: wine
      depth: 2
      try: Step through the samples. Does the first question stay the same?
    tags: [weaknesses, eli5]

  - id: greedy
    question: Explain to a five year old why a decision tree is called greedy.
    answer: |
      You always grab the question that tidies the toys best right now. You never think ahead. But
      sometimes a question that looks useless would have made the next one brilliant, and you miss it.
    details: |
      Trying every possible tree would take too long, so each split is chosen by itself and never
      revisited. The hard case is **XOR**: the class is yes when exactly one of two features is.
      Neither helps alone, and together they are perfect.
    example:
      name: pruning
      view: xor
      price: 1
      try: The first split gains nothing, so the left tree quits. What did it miss?
    tags: [weaknesses, eli5]

  - id: axis-cuts
    question: Why does a decision tree need many splits to follow a diagonal boundary?
    answer: Each split tests **one feature**, so it cuts along an axis. A diagonal becomes a staircase.
    details: A new feature, such as the difference or ratio of the two, can do it in one cut.
    example:
      name: overfitting
      view: diagonal
      try: Raise the depth. The stairs get finer; do they ever become a slope?
    tags: [weaknesses]

  - id: ranges-lose-information
    question: What does a tree lose by cutting a number into ranges?
    answer: The **differences within a range**. All the rows in a leaf get the same prediction.
    details: Two values just either side of a cut, though almost equal, can get very different answers.
    example:
      name: regression-tree
      leaves: 2
      try: Look along one step. The points differ, but does the prediction?
    tags: [weaknesses]

  - id: glass-box
    question: Explain to a five year old why a decision tree is called a glass box.
    answer: |
      Some machines guess "Dinosaur!" and cannot tell you why. A tree is like a box made of glass: you
      can watch the toy roll past each question. "It has a long tail and it is tall, so I said
      dinosaur." Anyone can check that.
    details: Each path from root to leaf is a plain rule. That helps only while the tree is small.
    code: |
      from sklearn.tree import DecisionTreeClassifier, export_text

      print(export_text(DecisionTreeClassifier(max_depth=2).fit(X_train, y_train)))
    example:
      name: tree
      view: follow
      row: 2
      try: Read the questions aloud as a reason. Then explain another row.
    tags: [strengths, eli5]

  - id: exploring
    question: How does a small decision tree give a quick idea of which features matter?
    answer: See which it splits on **near the root**, and how much impurity they remove.
    details: It is only a hint. A useful feature can go unused because a similar one was chosen first.
    code: |
      from sklearn.tree import DecisionTreeClassifier

      DecisionTreeClassifier(max_depth=3).fit(X_train, y_train).feature_importances_
    example:
      name: tree
      view: importance
      try: 'Three of the 13 features do all the work. Deepen the tree: who joins?'
    tags: [strengths]

  - id: new-features
    question: How can a decision tree suggest new features for another model?
    answer: A **path** joins conditions, such as "long tail and tall", and that can be a new column.
    details: Features that matter in combination are said to **interact**. Trees find such pairs unasked.
    example:
      name: tree
      view: follow
      row: 3
      asked: 3
      try: Tail and height make the lit box. "Is it in that box?" could be a column.
    tags: [strengths]

  - id: no-scaling
    question: Why does a tree not need its features scaled, say from grams to kilograms?
    answer: A split depends only on the **order** of the values, and scaling keeps the order.
    details: The cut is scaled along with the feature, and the same rows go left.
    example:
      name: gini-split
      data: penguins
      feature: body_mass_g
      try: Slide the cut. The working counts penguins, and never uses grams.
    tags: [strengths, splitting]

  - id: mixed-types
    question: Why can one decision tree mix numbers and categories with so little preparation?
    answer: Each question is about **one feature alone**, so features never need a common scale.
    details: A number is cut, and categories are grouped. Some libraries still want them coded as numbers.
    example:
      name: tree
      view: grow
      data: penguins
      splits: 3
      try: Find a question about a category among those about millimetres.
    tags: [strengths]

  - id: outliers
    question: 'Spot the error: "Decision trees are immune to outliers."'
    answer: An outlier in a regression **target** drags its leaf's mean, and can move the splits.
    details: An extreme value of a *feature* does little harm, since only the order of the values counts.
    example:
      name: regression-tree
      outlier: 6
      try: Slide the outlier to 0 and back. Watch one point drag a cut to itself.
    tags: [strengths, spot-the-error]

  - id: gaps
    question: 'Spot the error: "Every decision tree copes with missing values and text as they are."'
    answer: That **depends on the library** and the algorithm.
    details: Recent scikit-learn trees accept NaN, but text has to be encoded as numbers first.
    code: |
      from sklearn.preprocessing import OneHotEncoder
      from sklearn.tree import DecisionTreeClassifier

      coats = OneHotEncoder().fit_transform([["fur"], ["scales"], ["fur"]])
      DecisionTreeClassifier().fit(coats, ["other", "dinosaur", "other"])
    example:
      name: algorithms
      algorithm: cart
      try: 'This tree sends "missing" one way. Switch to c45: it cuts such rows up.'
    tags: [strengths, spot-the-error]

  - id: non-parametric
    question: Explain to a five year old what it means that a tree is non-parametric.
    answer: |
      Nobody tells you how many questions to ask, or what shape your tree must be. A simple box of
      toys grows a little tree. A big, tricky box grows a big one. The toys decide the shape.
    details: |
      There is no fixed equation, such as a straight line, with a set number of values to fit. Nor
      need the data follow a given distribution. The model can grow with the data.
    example:
      name: tree
      view: limits
      max_depth: none
      data: toys
      try: Nothing sets this tree's size. Change the data, and count the leaves.
    tags: [strengths, eli5]

  - id: assumptions
    question: 'Spot the error: "Trees are non-parametric, so they make no assumptions."'
    answer: They assume that **boxes with one answer each** fit the data, and that new rows are like the old.
    details: Beyond the range of its training rows, a regression tree stays flat, whatever the trend.
    example:
      name: overfitting
      view: diagonal
      depth: 2
      try: The truth is one slanted line. What shape does the tree insist on?
    tags: [strengths, spot-the-error]

  - id: pre-pruning
    question: Explain pre-pruning to a five year old.
    answer: |
      Before you start sorting, you make a rule: "Only three questions for each toy," or "Leave little
      piles alone." The rule stops you before you get to the silly questions. That is pre-pruning.
    details: |
      Also called **early stopping**. A limit on size, or a **minimum gain** that each split must
      bring, curbs overfitting. Choose the limits on held-out rows.
    code: |
      from sklearn.tree import DecisionTreeClassifier

      DecisionTreeClassifier(max_depth=3, min_samples_split=10).fit(X_train, y_train)
    example:
      name: tree
      view: limits
      max_depth: none
      try: No rule stops this tree yet. Tighten one limit, and watch it shrink.
    tags: [pre-pruning, eli5]

  - id: max-depth
    question: What does a decision tree's `max_depth` limit?
    choices:
      - The questions on any path from the root to a leaf
      - The levels of nodes, counting the root's as one
      - The questions in the whole tree
      - The leaves in the whole tree
    answer: The questions on any path from the root to a leaf
    details: With two-way splits, a depth of d allows at most $2^d$ leaves.
    example:
      name: tree
      view: limits
      max_depth: 2
      try: Count the questions on the longest path. Change Depth, and count again.
    tags: [pre-pruning]

  - id: depth-is-not-levels
    question: 'Spot the error: "A tree of depth 1 has one level, so it is just the root."'
    answer: Depth counts **splits**, not levels. Depth 1 has two levels, the root and its children.
    details: The root alone has depth 0. A tree of depth 1 is called a **stump**.
    code: |
      from sklearn.tree import DecisionTreeClassifier

      DecisionTreeClassifier(max_depth=1).fit(X_train, y_train).get_n_leaves()  # 2
    example:
      name: tree
      view: limits
      max_depth: 1
      try: 'Depth is 1: count the levels. Which Depth leaves the root alone?'
    tags: [pre-pruning, spot-the-error]

  - id: min-samples-split
    question: What does `min_samples_split=10` do to a decision tree?
    choices:
      - A node with fewer than 10 rows is not split
      - No split may leave fewer than 10 rows in a child
      - A node with under 10% of the rows is not split
      - The tree makes at least 10 splits
    answer: A node with fewer than 10 rows is not split
    details: It says nothing of the children, so 10 rows may still split into 9 and 1.
    example:
      name: tree
      view: limits
      max_depth: none
      min_samples_split: 10
      try: The lit nodes have too few rows to split. How small can a leaf still be?
    tags: [pre-pruning]

  - id: min-samples-leaf
    question: What does `min_samples_leaf=5` do to a decision tree?
    choices:
      - Each child of a split must get at least 5 rows
      - Any node with at least 5 rows may be split
      - Each leaf must hold at least 5% of the rows
      - The tree must have at least 5 leaves
    answer: Each child of a split must get at least 5 rows
    details: The tree takes the best split that is allowed, so no prediction rests on one odd row.
    example:
      name: tree
      view: limits
      max_depth: none
      min_samples_leaf: 5
      try: Look for a leaf with under 5 rows. Then set Leaf to 1, and look again.
    tags: [pre-pruning]

  - id: count-or-fraction
    question: Which `min_samples_leaf` asks for leaves of at least 5% of the training rows?
    choices:
      - 0.05
      - 5
      - 5.0
      - 0.5
    answer: 0.05
    details: |
      A float is a **fraction** of all the training rows, rounded up, and not a percentage. The
      integer `5` means 5 rows. `min_samples_split` works alike.
    code: |
      from sklearn.tree import DecisionTreeClassifier

      DecisionTreeClassifier(min_samples_leaf=0.05).fit(X_train, y_train)
    example:
      name: tree
      view: limits
      max_depth: none
      min_samples_leaf: 0.05
      try: 0.05 of 150 rows rounds up to 8. Set Leaf to 5, and compare.
    tags: [pre-pruning]

  - id: max-leaves
    question: A tree may have only a few leaves (`max_leaf_nodes`). Which splits does it make first?
    answer: Those that **remove the most impurity**, wherever in the tree they are.
    details: Each two-way split adds one leaf, so 4 leaves allow 3 splits. The tree can be lopsided.
    code: |
      from sklearn.tree import DecisionTreeClassifier

      DecisionTreeClassifier(max_leaf_nodes=4).fit(X_train, y_train)
    example:
      name: tree
      view: limits
      max_depth: none
      max_leaf_nodes: 3
      try: Raise Leaves one at a time, and see where each new split goes.
    tags: [pre-pruning]

  - id: limits-by-hand
    question: Decide whether a limit allows a split.
    problem: split-allowed
    details: A limit may be reached, but not passed. With several limits, all must allow the split.
    tags: [pre-pruning]

  - id: max-features
    question: What does a decision tree's `max_features` limit?
    choices:
      - How many features are weighed at each split
      - How many features the whole tree may use
      - How many times one feature may be asked about
    answer: How many features are weighed at each split
    details: |
      They are drawn afresh, at random, each time, so the whole tree may still use them all. Random
      forests use it to make their trees differ.
    code: |
      from sklearn.tree import DecisionTreeClassifier

      DecisionTreeClassifier(max_features="sqrt", random_state=0).fit(X_train, y_train)
    example:
      name: tree
      view: limits
      max_features: 1
      try: Each question sees one random feature. Does the whole tree use only one?
    tags: [pre-pruning]

  - id: post-pruning
    question: Explain post-pruning to a five year old.
    answer: |
      First ask all the questions you like, and grow a great big tree. Then start at the little piles
      and check each question: "Do you really help?" If not, snip it off and push its piles back
      together. That is pruning, like a gardener snipping twigs.
    details: |
      Grow a large tree, then work up from the bottom, turning into a leaf each sub-tree that does not
      pay. It must pay on held-out rows, or be worth a cost that is charged for each leaf.
    example:
      name: pruning
      step: 0
      try: This is the great big tree. Step up to snip it, or press b.
    tags: [post-pruning, eli5]

  - id: pruning-term
    cloze: >-
      In a decision tree, dividing a node into children is {{c1::splitting}}. The opposite, turning a
      sub-tree back into a leaf, is {{c2::pruning}}.
    details: No rows are lost. The new leaf holds all the rows of the sub-tree that it replaces.
    example:
      name: pruning
      try: Step back and forth. One way splits a node, and the other prunes it.
    tags: [terms, post-pruning]

  - id: pruning-beats-stopping
    question: What can pruning a grown tree keep, that stopping at a minimum gain would never find?
    answer: A **useless split that opens the way** to a great one.
    details: Stopping judges a split alone. Pruning judges it together with everything below it.
    example:
      name: pruning
      view: xor
      price: 1
      try: Even a minimum gain of 1 stops the left tree. Set the price to 0.
    tags: [post-pruning]

  - id: xor-leaves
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
      try: Count each tree's leaves. At what price does pruning give up too?
    tags: [post-pruning]

  - id: negative-gain
    question: 'Spot the error: "This split has a negative gain in impurity on the training rows."'
    answer: On training impurity, a gain is **never below 0**.
    details: A gain can be negative only on held-out rows, or after a cost is charged for each leaf.
    example:
      name: pruning
      view: xor
      price: 0
      try: The useless first split gains 0, no less. Add a price to make it lose.
    tags: [post-pruning, spot-the-error]

  - id: loss-then-gain
    question: Decide on held-out rows whether to prune a branch.
    problem: prune
    details: |
      The lower split cannot exist without the upper one, so the branch is judged as a whole: −10
      and then +20 is worth keeping. Early stopping would have quit at the −10.
    tags: [post-pruning]

  - id: grafting
    question: Explain grafting a decision tree to a five year old.
    answer: |
      Your tree is finished, but one pile is still a jumble. You need not start again. Stick a new
      little branch of questions on just there, as a gardener ties a new twig onto an old tree. That
      is grafting.
    details: Grafting **adds a section** to an existing tree, where pruning takes one away.
    example:
      name: pruning
      view: graft
      levels: 0
      try: Raise the levels to graft a branch onto the lit, jumbled leaf.
    tags: [terms, eli5]

  - id: cart
    question: Explain CART, the tree algorithm, to a five year old.
    answer: |
      CART is one way to sort your toys. Every question has just two answers, yes or no. It keeps
      asking until the tree is huge. Then it snips it smaller and smaller, and keeps the size that
      works best on toys that you hid under the bed.
    details: |
      Classification And Regression Trees. Every split is **binary**, with exactly two children.
      scikit-learn's trees are a version of it.
    example:
      name: algorithms
      algorithm: cart
      prune: no
      try: 'This is the huge tree. Set Prune to yes: how many leaves are kept?'
    tags: [cart, eli5]

  - id: cart-criteria
    cloze: >-
      CART chooses its splits by {{c1::Gini impurity}} for classification, and by {{c2::variance}}
      for regression.
    details: Either way, it takes the two children with the lowest size-weighted score.
    example:
      name: split
      criterion: gini
      data: iris
      try: 'Gini judges classes. Change the data to abalone: what judges a number?'
    tags: [cart]

  - id: gini-is-not-binary
    question: Why does CART split a node into exactly two children?
    choices:
      - It is CART's own rule
      - Gini can score only two children
      - Gini works for only two classes
    answer: It is CART's own rule
    details: |
      Gini can score any number of children. CART parts a feature's categories into two groups, and
      may split a group again lower down.
    example:
      name: split
      criterion: gini
      feature: outlook
      try: Gini scores three branches here. Find all three in the weighted sum.
    tags: [gini, cart]

  - id: cost-complexity
    question: Explain cost-complexity pruning to a five year old.
    answer: |
      Every pile of toys costs you a sweet. A question that does lots of tidying is worth its extra
      pile. One that hardly helps is not, so you snip it off. The more sweets a pile costs, the
      smaller the tree you keep.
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
      step: 1
      try: 'α is the price in sweets. Step up: as it rises, the leaves go.'
    tags: [cart, post-pruning, eli5]

  - id: cost-complexity-by-hand
    question: Decide whether a branch is worth the price of its leaves.
    problem: cost-complexity
    details: |
      Here impurity is counted in rows. scikit-learn's `ccp_alpha` is this price divided by the
      number of training rows.
    tags: [cart, post-pruning]

  - id: cart-picks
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
      judge: cross-validation
      step: 0
      try: 'Press b. Then change the judge to holdout: is the same step best?'
    tags: [cart, post-pruning]

  - id: id3
    question: Explain ID3, the tree algorithm, to a five year old.
    answer: |
      ID3 asks questions like "What colour are you?" and makes a pile for every answer: red, green,
      blue. It always picks the question that makes dinosaurs easiest to guess. Then it does the same
      for each pile, and it never snips anything off.
    details: Quinlan's early algorithm, made for categorical features. It does not prune.
    example:
      name: algorithms
      algorithm: id3
      data: weather_nominal
      try: Outlook has three answers, and so three piles. Why is it asked first?
    tags: [id3, eli5]

  - id: id3-splits
    cloze: >-
      ID3 splits on the feature with the highest {{c1::information gain}}, and makes a branch for
      {{c2::each category}}.
    details: A feature is then used up on that path, since all the rows below share its value.
    example:
      name: algorithms
      algorithm: id3
      data: weather_nominal
      try: Change the data to iris. How many branches does one number get?
    tags: [id3]

  - id: c45
    question: Explain C4.5, the tree algorithm, to a five year old.
    answer: |
      It is a wiser toy sorter. It can measure tails with a stick. It does not give up when a toy has
      lost its tail. It is wary of questions that make lots of tiny piles. And at the end, it snips
      off the questions that it does not trust.
    details: The successor of ID3. It adds gain ratio, cuts for numbers, missing values and pruning.
    example:
      name: algorithms
      algorithm: c45
      try: Compare its leaves and accuracy with ID3's. Then step through the focus.
    tags: [c45, eli5]

  - id: c45-criterion
    cloze: >-
      C4.5 takes the split with the best {{c1::gain ratio}}, among those with at least
      {{c2::average information gain}}.
    details: A very lopsided split has a tiny divisor, and could otherwise win with hardly any gain.
    example:
      name: algorithms
      algorithm: c45
      try: Island has nearly the best gain. Why is its ratio so much lower?
    tags: [c45]

  - id: c45-numbers
    question: ID3 makes a branch for each value. What does C4.5 do with a numeric feature?
    answer: It cuts it **in two at a threshold**, such as humidity ≤ 75.
    details: |
      Categories still get a branch each. A number can be cut again lower down. Its gain is charged
      for the many cuts that were tried, so that score can fall below 0.
    example:
      name: algorithms
      algorithm: c45
      data: weather
      try: 'Find humidity ≤ 75. Switch to id3: what does it do with numbers?'
    tags: [c45]

  - id: c45-missing
    question: What does C4.5 do with a row whose value for a split's feature is missing?
    answer: It sends a **fraction of the row down every branch**, in proportion to their sizes.
    details: That is why its leaves can hold counts that are not whole numbers.
    example:
      name: algorithms
      algorithm: c45
      focus: gaps
      try: Find counts in the tree that are not whole. Those hold parts of rows.
    tags: [c45]

  - id: c45-pruning
    question: How can C4.5 prune with no held-out rows?
    answer: It is **pessimistic**. It marks each leaf's training error rate up, most of all in small leaves.
    details: |
      The estimate is the upper end of a confidence interval. A sub-tree becomes a leaf when the
      leaf's estimated errors are no more than its own.
    example:
      name: algorithms
      algorithm: c45
      focus: pruning
      try: Compare errors seen and feared. Lower the confidence, to fear more.
    tags: [c45, post-pruning]

  - id: boosting
    question: Explain boosting to a five year old.
    answer: |
      One friend sorts your toys and gets a few wrong. The next friend tries extra hard on those toys.
      The next tries extra hard on the ones that are still tricky. For a new toy, they all vote, and
      the better sorters get a bigger say.
    details: |
      Trees are grown one after another, with more weight on the rows that the last got wrong. The
      vote is often more accurate than one tree, and harder to read. **C5.0**, the successor of
      C4.5, has boosting built in.
    code: |
      from sklearn.ensemble import AdaBoostClassifier

      AdaBoostClassifier(n_estimators=10).fit(X_train, y_train)
    example:
      name: algorithms
      algorithm: boosted
      trials: 1
      try: 'One tree so far. Add trials: see the tree change, and the vote improve.'
    tags: [c50, eli5]

  - id: c50
    cloze: >-
      C5.0, the successor of C4.5, prunes more. It can also let many trees vote ({{c1::boosting}}),
      drop unhelpful features before it grows ({{c2::winnowing}}), and treat some errors as worse than
      others ({{c3::misclassification costs}}).
    details: Those three are options. Its extra pruning pass over the whole tree is on by default.
    example:
      name: algorithms
      algorithm: boosted
      focus: winnowing
      try: See what winnowing drops. Then switch the focus to boosting and costs.
    tags: [c50]

  - id: same-tree
    question: 'Spot the error: "ID3, C4.5 and C5.0 use one criterion, so they grow the same tree."'
    answer: ID3 uses **gain** and the other two **gain ratio**, and each treats pruning differently.
    details: On the iris flowers, with default settings, C4.5 ends with 5 leaves and C5.0 with 4.
    example:
      name: algorithms
      algorithm: c45
      data: iris
      try: Compare the leaves of ID3 and C4.5 on the very same flowers.
    tags: [c50, id3, c45, spot-the-error]

  - id: chaid
    question: Explain CHAID, the tree algorithm, to a five year old.
    answer: |
      Make a pile for each colour of toy. If two piles have about the same mix of dinosaurs, push them
      together. Then ask: "Could these piles be just luck?" Try other questions too, and keep the one
      that looks least like luck. When they could all be luck, stop.
    details: |
      Chi-square Automatic Interaction Detection. It tests whether each feature and the target are
      independent, and a split may have many branches.
    example:
      name: algorithms
      algorithm: chaid
      data: titanic
      try: Find classes of passenger that were pushed together into one branch.
    tags: [chaid, eli5]

  - id: chaid-merges
    cloze: >-
      Before it splits, CHAID puts numbers into {{c1::bins (ranges)}}, and merges categories that
      {{c2::do not differ significantly in the target}}.
    details: Each group that is left becomes a branch. Ordered categories merge only with neighbours.
    example:
      name: algorithms
      algorithm: chaid
      try: Ten bins of flipper length merge into four. Find those four in the tree.
    tags: [chaid]

  - id: chaid-chooses
    question: Which feature does CHAID split on?
    choices:
      - The one with the smallest adjusted p-value
      - The one with the largest chi-square statistic
      - The one with the highest information gain
      - The one with the lowest weighted Gini
    answer: The one with the smallest adjusted p-value
    details: |
      Each p comes from a chi-square test of independence. The **Bonferroni** adjustment multiplies
      it by the number of ways in which the categories could have been grouped, since more tries
      give luck more chances.
    example:
      name: algorithms
      algorithm: chaid
      try: Follow p through the Bonferroni line. Why is it multiplied by so much?
    tags: [chaid]

  - id: chaid-stops
    question: CHAID does not prune. What keeps its trees from growing too large?
    answer: It **stops** at any node where no split is significant.
    details: That is early stopping, so it can miss features that matter only together, as in XOR.
    example:
      name: algorithms
      algorithm: chaid
      data: weather_nominal
      try: With 14 rows nothing is significant. Raise alpha until a tree grows.
    tags: [chaid]
