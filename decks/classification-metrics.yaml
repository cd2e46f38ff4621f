name: Classification metrics
retired: [auc-function, report-names, cross-validation-import]

topics:
  - id: basics
    title: A robot that guesses
    lesson:
      - say: >-
          Here is your toy box. You want a robot that picks out the dinosaurs for you. Anything
          that guesses which kind, or **class**, a thing belongs to is a **classifier**.
        example: {name: classifier, hidden: 0, show: [box], controls: []}
      - say: >-
          The robot cannot see. It gets one **row** for each toy, or **case**, with a few
          measurements, the **features**. The right answer, which it has to guess, is the **label**.
        example: {show: [table]}
      - say: >-
          Here is every toy by the length of its tail. From the line rightwards, the robot shouts
          "Dinosaur!" Move the line until it gets **16 toys right**.
        example: {cut: 13, show: [cases], controls: [cut]}
        goal: right >= 16
        why: No line does better. The crocodile's long tail fools the robot, and the baby's is too short.
      - say: >-
          The part of its guesses that are right is its **accuracy**: here 16 / 20 = 0.8, or 80%.
          Now the line goes to 0, so that it shouts at every toy. What happens to the accuracy?
        example: {cut: 8, show: [cases, accuracy]}
        predict: {set: {cut: 0}, watch: accuracy}
        why: It finds all 8 dinosaurs, but is wrong about all 12 other toys.
      - say: >-
          Finding a good rule from toys with known labels is called **training**, and the rule is
          the **model**. But will it work on new toys? To find out, hide six before it trains.
        example: {hidden: 6, cut: 8, show: [sets], controls: []}
      - say: >-
          The toys that are **held out** are the **test** rows. The robot gets 12 of its 14 training
          toys right, but only 4 of the 6 that it has never seen.
        example: {show: [sets, accuracy]}
      - say: >-
          A second robot learns no rule. It just remembers each training toy, and says "no" to any
          stranger. What happens to the **training** accuracy?
        predict: {set: {robot: memory}, watch: accuracy}
        why: A perfect 100%! But look at the test toys. It gets half right, and a coin would do as well.
      - say: >-
          So judge a model only on rows that it did not train on. Choose the robot that you would
          trust with **new** toys.
        example: {controls: [robot]}
        goal: test_accuracy > 0.5
        why: The rule is worse in training and better in the test, and the test is what counts.

  - id: four-piles
    title: Two ways to be wrong
    needs: [basics]
    lesson:
      - say: >-
          A better robot weighs all the features, and gives each toy a **score** from 0 to 1 for how
          much it looks like a dinosaur. It shouts from the line rightwards. That line is the
          **threshold**.
        example: {name: confusion-matrix, show: [cases], controls: [threshold]}
      - say: >-
          Four toys fool it, the crocodile most of all. Each is a **false alarm**. Move the
          threshold until there are none.
        goal: fp = 0
        why: No false alarms now. But look at the lower row, and see how many dinosaurs it misses.
      - say: >-
          The other way to be wrong is to **miss** a dinosaur. We lower the threshold until even the
          baby is found. What happens to the false alarms?
        example: {threshold: 0.8}
        predict: {set: {threshold: 0.25}, watch: fp}
        why: Moving the threshold only trades one mistake for the other.
      - say: >-
          So each toy ends up in one of four piles. Move the threshold, and watch toys hop from pile
          to pile: left and right, but never up or down.
        example: {threshold: 0.5, show: [piles]}
      - say: >-
          The class that you look for is called **positive**, and the other **negative**. To shout
          is to **predict** positive, or to **flag**. Each guess is then **true** or **false**.
        example: {words: terms}
      - say: >-
          Read the names backwards. A **false negative** (FN) is a "no" that was false: a miss. Move
          the threshold until there is exactly **one** false negative.
        goal: fn = 1
        why: The baby is a dinosaur, and the robot said no. The crocodile is a false positive (FP).
      - say: >-
          Keep only the four counts, and you have the **confusion matrix**. A row is what the toy
          actually is, and a column is what the robot predicted.
        example: {show: [matrix]}
      - say: >-
          The true guesses, TN and TP, lie on the diagonal. Accuracy is those two out of all four.
        example: {focus: accuracy, show: [matrix, working]}
      - say: >-
          Now real tumours, piled into bars. Positive means malignant (cancer), and negative benign
          (harmless). Get the false negatives down to **10 or fewer**.
        example: {data: breast_cancer, focus: null, show: [cases]}
        goal: fn <= 10
        why: >-
          Fewer misses cost many false positives. We gave this model only three weak features, so
          that it must choose.

  - id: precision-recall
    title: Precision and recall
    needs: [four-piles]
    lesson:
      - say: >-
          The robot puts every toy that it calls a dinosaur into a basket. Can you trust the basket?
          Of the 10 toys in it, 6 are dinosaurs.
        example: {name: confusion-matrix, focus: precision, show: [basket], controls: []}
      - say: >-
          The part of the basket that is right is the **precision**. Move the threshold until the
          basket holds only dinosaurs.
        example: {show: [basket, precision], controls: [threshold]}
        goal: precision = 1
        why: A fussy robot is precise. But see how many dinosaurs it has left in the box.
      - say: >-
          So ask a second question. Of **all 8 dinosaurs**, what part did it find? That is the
          **recall**: here 6 of the 8.
        example: {focus: recall, show: [piles, recall], controls: []}
      - say: Now the robot gets fussier, and the threshold goes up to 0.8. What happens to the recall?
        example: {controls: [threshold]}
        predict: {set: {threshold: 0.8}, watch: recall}
        why: Being fussier can only lose dinosaurs.
      - say: Here are both at once. Make the robot find **every** dinosaur, and watch the precision.
        example: {show: [cases, precision, recall]}
        goal: recall = 1
        why: At least half of the basket is now other toys. One number alone is easy to make perfect.
      - say: >-
          In the matrix, the basket is a **column**. **Pre**cision divides by all that is
          **pre**dicted positive.
        example: {threshold: 0.5, focus: precision, show: [matrix, working]}
      - say: >-
          The dinosaurs are a **row**. **Re**call divides by all the **re**al positives.
        example: {focus: recall}
      - say: >-
          Back to the real tumours. A doctor wants a recall of **90%**, with a precision of at least
          **45%**. Find a threshold that gives both.
        example: {data: breast_cancer, show: [cases, precision, recall]}
        goal: recall >= 0.9 and precision >= 0.45
        why: Where a miss is the worse mistake, fix the recall first, and then get what precision you can.

  - id: f1
    title: When accuracy lies, and F1
    needs: [precision-recall]
    lesson:
      - say: >-
          A lazy robot says "not a dinosaur" to every toy, without looking. In a box with as many
          dinosaurs as other toys, the careful robot beats it easily.
        example: {name: accuracy-paradox, positives: 100, negatives: 100, show: [robots], controls: []}
      - say: Now we take out all but 5 of the dinosaurs. What happens to the **lazy** robot's accuracy?
        example: {controls: [positives]}
        predict: {set: {positives: 5}, watch: lazy_accuracy}
        why: >-
          It now beats the careful robot, and finds nothing! When one class is rare, the data is
          **imbalanced**, and accuracy misleads: the **accuracy paradox**.
      - say: >-
          Precision and recall are not fooled, but they are two numbers. Could we just take their
          **mean**, or average? Here a robot has tipped the whole box into its basket.
        example: {name: confusion-matrix, threshold: 0, show: [basket, precision, recall], controls: []}
      - say: >-
          The plain mean of 40% and 100% is 70%, which is too kind. **F1** is a stricter mean, that
          stays nearer the lower of the two. Find a threshold with an F1 above **0.7**.
        example: {show: [cases, precision, recall, f1], controls: [threshold]}
        goal: f1 > 0.7
        why: F1 is high only where precision and recall are both fairly high.
      - say: >-
          F1 is the **harmonic mean** of precision, P, and recall, R. The working gives it both from
          those two and from the counts.
        example: {name: f1, tp: 6, fp: 4, fn: 2, tn: 8, show: [bars, working], controls: []}
      - say: >-
          We tip in hundreds of teddy bears, and the robot rightly leaves them all alone. TN goes up
          to 500. What happens to F1?
        example: {controls: [tn]}
        predict: {set: {tn: 500}, watch: f1}
        why: Accuracy soars, but TN is not in F1's formula. That is why F1 suits rare positives.
      - say: >-
          Real patients, of whom only 1 in 20 has a thyroid disease (hypothyroid). Saying no to them
          all would be 95% accurate. Get **F1** above 0.4.
        example:
          name: confusion-matrix
          data: hypothyroid
          show: [cases, accuracy, f1]
          controls: [threshold]
        goal: f1 > 0.4
        why: >-
          F1 noticed the patients who were found, and accuracy hardly did. This model, too, has only
          three weak features.

  - id: roc
    title: Every threshold at once
    needs: [precision-recall]
    lesson:
      - say: >-
          How good is the robot, whatever the threshold? Start with it so high that the basket is
          empty. Lower it until **four dinosaurs** are in.
        example: {name: roc, threshold: 1, show: [path, queue], controls: [threshold]}
        goal: tp >= 4
        why: Each dinosaur that goes in moves the dot one step **up**.
      - say: >-
          The next toy in is the crocodile. What happens to the number of **dinosaurs found**, the
          height of the dot?
        example: {threshold: 0.8}
        predict: {set: {threshold: 0.75}, watch: tp}
        why: Any other toy moves the dot one step to the **right** instead.
      - say: Go on until every toy is in the basket, and see the path that the dot draws.
        goal: flagged = 20
        why: One step is slanted, where the triceratops and the giraffe have the same score.
      - say: >-
          The bars give the dot's place in parts of the whole. Up is the recall, also called the
          **true positive rate** (TPR). Across is the part of the other toys flagged: the **false
          positive rate** (FPR).
        example: {threshold: 0.5, show: [path, queue, recall, fpr]}
      - say: >-
          TPR (y, up) against FPR (x, across) is the **ROC curve**, short for receiver operating
          characteristic. Each threshold is one point on it. A robot that guesses at random follows
          the dashed diagonal.
        example: {show: [curve, queue]}
      - say: >-
          The best place is the top left corner: all found, and no false alarm. Get near it, with a
          TPR of at least **0.6** and an FPR under **0.1**.
        example: {show: [curve, working]}
        goal: tpr >= 0.6 and fpr < 0.1
        why: Five dinosaurs are in, and only the crocodile with them.
      - say: >-
          The curve for the real tumours. We lower the threshold from 0.5 to 0.2, to find more
          cancers. What happens to the FPR?
        example: {data: breast_cancer, show: [curve, cases]}
        predict: {set: {threshold: 0.2}, watch: fpr}
        why: A lower threshold moves the point up and to the right. The curve shows the price of each gain.

  - id: auc
    title: One number for the whole curve
    needs: [roc]
    lesson:
      - say: >-
          A game: show the robot one dinosaur and one other toy. It wins if it gives the dinosaur
          the higher score. The tyrannosaurus wins against all 12.
        example: {name: auc, case: 1, show: [games], controls: []}
      - say: Step through the dinosaurs. Find one that **loses** more games than it wins.
        example: {controls: [case]}
        goal: losses > wins
        why: The baby scores so low that 8 of the other toys look more like a dinosaur.
      - say: >-
          8 dinosaurs against 12 other toys make 96 games. The robot wins 78, and ties one with the
          triceratops. A tie counts half: 78.5 of 96, or **0.818**.
        example: {case: 7, show: [games, shares], controls: []}
      - say: >-
          Here are all 96 games: a row for each dinosaur, and a column for each other toy. The line
          between the wins and the losses is an old friend. It is the ROC curve!
        example: {case: null, show: [pairs]}
      - say: >-
          So the share of games won is the **area under the curve**, or **AUC**. We raise the
          threshold to 0.8. What happens to the AUC?
        example: {name: roc, show: [area, queue], controls: [threshold]}
        predict: {set: {threshold: 0.8}, watch: auc}
        why: The point moves, and the curve does not. AUC judges only the **order** of the scores.
      - say: >-
          A model that gives both classes the same scores wins half of its games. Its curve is the
          diagonal, and its AUC is **0.5**: no better than a coin.
        example: {name: auc, focus: chance, show: [curve, cases], controls: [threshold]}
      - say: >-
          This one wins every game, so its AUC is **1**. Yet at 0.5 it finds nothing! Move the
          threshold until every guess is right.
        example: {focus: perfect, show: [curve, cases, accuracy]}
        goal: accuracy = 1
        why: A perfect order means that a perfect threshold exists. You still have to find it.
      - say: >-
          AUC compares models before any threshold is chosen. On the real tumours, A sees three
          features and B only one. A has the larger area, so it puts them in a better order.
        example: {focus: compare, rival: mean_smoothness, show: [curve, table], controls: [fpr]}
      - say: >-
          But curves can cross. Here A has the larger AUC, and yet B finds more when few false
          alarms are allowed. Allow more, until **A** is ahead.
        example: {focus: crossing, rival: null}
        goal: tpr_a > tpr_b
        why: The better model is the one that is higher where you will work.

  - id: costs
    title: What does a mistake cost?
    needs: [precision-recall]
    extra: true
    lesson:
      - say: >-
          The robot is packing your dinosaurs for a holiday. Say that each mistake costs you one
          sweet. With 4 false alarms and 2 misses, the bill is 6.
        example: {name: threshold-cost, fp_cost: 1, fn_cost: 1, show: [cases, bill], controls: []}
      - say: >-
          But a crocodile in the bag is no great harm, and a dinosaur left at home is. Let a miss
          cost **5** sweets. Find the cheapest threshold.
        example: {fn_cost: 5, controls: [threshold]}
        goal: cost = least_cost
        why: Eight false alarms are cheaper than even two misses. If in doubt, pack it.
      - say: >-
          Here is the bill at every threshold, with the cheapest marked. It is the false alarms
          times their price, plus the misses times theirs.
        example: {show: [costs, working]}
      - say: >-
          Now the bag is tiny, and a false alarm costs **20**. What happens to the best threshold?
        example: {controls: [threshold, fp_cost]}
        predict: {set: {fp_cost: 20}, watch: best_threshold}
        why: The dearer a false alarm, the surer the robot must be before it shouts.
      - say: >-
          A real model's score is usually a **probability**, and the Python library scikit-learn
          flags from 0.5. That is only a default. A missed cancer costs 10 here: get the bill under
          **160**.
        example: {data: breast_cancer, fp_cost: 1, fn_cost: 10, show: [costs, bill], controls: [threshold]}
        goal: cost < 160
        why: >-
          Far below 0.5. Choose it on **validation** rows, a third set that is held out for
          choosing settings, so that the test rows stay unseen.

  - id: screening
    title: Sensitivity and specificity
    needs: [roc]
    extra: true
    lesson:
      - say: >-
          Recall looks only at the dinosaurs. Now look only at the 12 **other** toys. The robot
          rightly leaves 8 of them alone.
        example: {name: confusion-matrix, focus: specificity, show: [piles], controls: []}
      - say: >-
          The part of the negatives that is left alone is the **specificity**. Make it 100%.
        example: {show: [piles, specificity], controls: [threshold]}
        goal: specificity = 1
        why: A specific test raises no false alarms, though it may miss a lot.
      - say: >-
          We lower the threshold to 0.3, so that the FPR goes up. What happens to the specificity?
        example: {show: [cases, specificity, fpr]}
        predict: {set: {threshold: 0.3}, watch: specificity}
        why: Each other toy is either left alone or flagged, so the two always add up to 100%.
      - say: >-
          Specificity is the top row of the matrix. Statistics has its own names for the mistakes:
          FP is a **type I** error, and FN a **type II** error.
        example: {threshold: 0.5, show: [matrix, working]}
      - say: >-
          Doctors call recall **sensitivity**, and quote it with specificity. Make this test for
          cancer at least **70%** sensitive and **70%** specific.
        example: {data: breast_cancer, show: [cases, recall, specificity]}
        goal: recall >= 0.7 and specificity >= 0.7
        why: Raise either, and the other falls. That trade is just what the ROC curve draws.

  - id: rare-classes
    title: When dinosaurs are rare
    needs: [f1, auc]
    extra: true
    lesson:
      - say: >-
          Fill the basket one toy at a time, and plot precision against recall. This is the
          **precision-recall curve**. Lower the threshold until precision first falls below 100%.
        example:
          name: precision-recall
          data: toys
          prevalence: 0.4
          threshold: 0.95
          show: [pr, queue]
          controls: [threshold]
        goal: precision < 1
        why: The crocodile got in. The area under these steps is called the **average precision**.
      - say: >-
          The part of all cases that is positive is the **prevalence**. For the tumours we cut it
          from a half to 1 in 100, with the same model. What happens to the precision?
        example: {data: breast_cancer, prevalence: 0.5, threshold: 0.5, show: [curve, pr], controls: [prevalence]}
        predict: {set: {prevalence: 0.01}, watch: precision}
        why: False alarms from the crowd swamp the few positives. The ROC curve does not notice at all.
      - say: >-
          Rare cases are hard to learn from, too. This robot trains on 9 other toys and only 3
          dinosaurs, so "no" is usually a safe guess.
        example: {name: resampling, focus: toys, method: none, show: [training], controls: []}
      - say: >-
          Changing that mix is called **resampling**. Find the method that evens the piles by
          **dropping** toys.
        example: {controls: [method]}
        goal: others = 3
        why: >-
          That is **undersampling**. The robot never learns from the six that went, so it suits big
          data sets.
      - say: >-
          **Oversampling** picks a dinosaur, puts it back, and picks again, until there are 9. What
          happens to the number of **different** dinosaurs?
        predict: {set: {method: over}, watch: different}
        why: >-
          Drawing **with replacement** makes copies. They add nothing new, but no row is lost, which
          suits small data sets.
      - say: >-
          So far, the test toys were hidden first. Now we make the copies **before** hiding any.
          What happens to the number of test toys that the robot has seen?
        example: {show: [training, test], controls: [when]}
        predict: {set: {when: before hiding}, watch: twins}
        why: >-
          That is a **leak**, or **leakage**, and it makes the test too easy. Split first, and
          resample only the training rows.
      - say: >-
          Real thyroid patients, of whom 1 in 20 is ill. We oversample the training rows. What
          happens to the model's mean probability of illness?
        example: {focus: effect, method: none, when: null, show: [rows, table], controls: [method]}
        predict: {set: {method: over}, watch: mean_probability}
        why: >-
          It now takes illness to be common. Recall rises, but AUC is no better: a lower threshold
          would have done as much.

  - id: report
    title: More than two classes
    needs: [f1]
    extra: true
    lesson:
      - say: >-
          Now the robot has three baskets: bears, birds and dinosaurs. As in scikit-learn, a row is
          what a toy really is, and the classes are in sorted order. Shaded by its counts, the
          matrix is a **heat map**.
        example: {name: report, data: toy_baskets, show: [matrix], controls: []}
      - say: >-
          Each class takes a turn as the positive one. Its recall is read along its row. Find the
          class that the robot **misses** most.
        example: {focus: recall, class: bear, show: [matrix, working], controls: [class]}
        goal: recall < 0.5
        why: It finds only 1 of the 4 birds, and takes the other 3 for dinosaurs.
      - say: >-
          Precision is read down a column. We go from the bears' basket to the dinosaurs'. What
          happens to the precision?
        example: {focus: precision}
        predict: {set: {class: dinosaur}, watch: precision}
        why: The bears' basket holds only bears. Three birds and a bear are in with the dinosaurs.
      - say: >-
          A **classification report** gives each class a line. Its last column, the **support**, is
          how many toys really are of that class.
        example: {focus: support, show: [classes]}
      - say: >-
          To sum up, the **macro** average is the plain mean of the classes. The 4 birds count as
          much as the 10 dinosaurs.
        example: {focus: macro, show: [working, report], controls: []}
      - say: >-
          The **weighted** average counts each class by its support instead. What happens to the
          average F1?
        predict: {set: {focus: weighted}, watch: average}
        why: The birds are the worst class and the smallest, so this average hides them.
      - say: Here is the report of a model for real penguins. Find the class with the **lowest F1**.
        example: {data: penguins, focus: f1, class: Adelie, show: [report], controls: [class]}
        goal: f1 < macro
        why: Chinstraps are the fewest, so again the weighted average is the kinder one.

  - id: cross-validation
    title: One test is not enough
    needs: [f1]
    extra: true
    lesson:
      - say: >-
          Share the toys into four bags. The robot trains on three of them, and is tested on the
          fourth. It gets 3 of those 5 toys right.
        example: {name: cross-validation, data: toys, folds: 4, scoring: accuracy, show: [bags], controls: []}
      - say: >-
          Was that luck? Wipe its memory, and hide another bag instead. Find the bag that makes the
          robot look **worst**.
        example: {controls: [fold]}
        goal: score = lowest
        why: From 20% to 80%, with the same way of learning! One small test says very little.
      - say: >-
          So give every bag a turn. This is **cross-validation**, and the bags are called **folds**.
          Each toy is tested once, by a model that did not train on it.
        example: {show: [turns]}
      - say: Report the **mean** of the scores, here 0.55, and how far they spread.
        example: {show: [scores, working]}
      - say: >-
          Real tumours, 569 of them. We go from 3 folds to 10. What happens to the number of rows in
          each **test**?
        example: {data: breast_cancer, folds: 3, show: [turns], controls: [folds]}
        predict: {set: {folds: 10}, watch: test_rows}
        why: More folds mean smaller tests, but each model has more rows to train on. Five or ten is usual.
      - say: >-
          Any metric can be cross-validated. Accuracy is above 0.9 here. Change the scoring to one
          whose mean is **below 0.9**.
        example: {folds: 5, show: [scores, working], controls: [scoring]}
        goal: mean < 0.9
        why: In scikit-learn, that is `cross_val_score(clf, X, y, scoring="recall")`, and so on.

cards:
  - id: classifier
    topic: basics
    question: Explain a classifier to a five year old.
    answer: |
      A robot looks through your toy box for dinosaurs. It picks up each toy and guesses:
      "Dinosaur!" or "Not a dinosaur." Sometimes it is right, and sometimes a crocodile fools it.
      A classifier is a guesser like that robot.
    points:
      - It guesses which kind a thing is
      - It can be wrong
    details: A model that predicts which class a case belongs to, from the case's features.
    code: |
      from sklearn.linear_model import LogisticRegression  # from the library scikit-learn

      clf = LogisticRegression().fit(X_train, y_train)  # train on features X and labels y
      y_pred = clf.predict(X_test)  # guess for new rows
    example:
      name: classifier
      hidden: 0
      cut: 15
      show: [cases]
      controls: [cut]
      try: Move the line until the robot finds the stegosaurus. Who fools it?
      reveal: 'The crocodile and the dragon: their tails are longer than most dinosaurs''.'
    tags: [basics, eli5]

  - id: features-and-label
    topic: basics
    question: >-
      A model guesses whether an email is spam, from its length and its number of links. Which is
      the **label**?
    choices:
      - Whether the email really is spam
      - The length and the number of links
      - What the model guesses
    answer: Whether the email really is spam
    why:
      The length and the number of links: 'Those are the features: what the model gets to see.'
      What the model guesses: >-
        That is its prediction. The label is the right answer, which the guess is checked against.
    details: Each case is a row. Its features are often called `X`, and its label `y`.
    example:
      name: classifier
      show: [table]
      controls: []
      try: Which columns does the robot get to see, when it meets a new toy?
      reveal: Tail, height and teeth, the features. The label is what it has to guess.
    tags: [basics]

  - id: accuracy
    topic: basics
    question: Explain accuracy to a five year old.
    answer: >-
      The robot makes one guess for every toy in the box. Give it a sticker for each right guess,
      whether it said "Dinosaur!" or "Not a dinosaur." Accuracy asks: what part of all the toys won
      a sticker?
    points:
      - It counts right guesses of both kinds
      - It asks what part of all the toys that is
    details: |
      The share of all predictions that are right. It is a fair summary when the classes are of
      similar size and both kinds of mistake cost about the same.
    formula: \text{accuracy} = \frac{\text{right guesses}}{\text{all guesses}}
    code: |
      from sklearn.metrics import accuracy_score

      accuracy_score(y_test, y_pred)
    example:
      name: classifier
      hidden: 0
      cut: 3
      show: [cases, accuracy]
      controls: [cut]
      try: Move the line until the robot is right about 16 toys.
      goal: right >= 16
    tags: [accuracy, eli5]

  - id: best-line
    topic: basics
    question: Train the robot by hand. Move the line to where it gets the most training toys right.
    given: {bag: {from: 1, to: 20}, start: [0, 2, 4, 17, 20, 23]}
    goal: right >= best
    why: >-
      That is all that training is: a search for the rule that does best on rows with known labels.
    example:
      name: classifier
      deal: '{bag}'
      cut: '{start}'
      show: [cases]
      controls: [cut]
    tags: [basics]

  - id: test-set
    topic: basics
    question: Explain a test set to a five year old.
    answer: |
      Before the robot practises on your toys, hide a few under the bed. Later, bring them out and
      let it guess. It has never seen them, so it cannot just remember the answers. The hidden toys
      are the test set.
    points:
      - Some toys are kept away while it practises
      - So it cannot just remember the answers
    details: >-
      The model learns from the **training** rows and is judged on the **test** rows, which were
      held out. Only those show how it will do on new cases.
    code: |
      from sklearn.model_selection import train_test_split

      X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=0)
    example:
      name: classifier
      cut: 8
      show: [sets, accuracy]
      controls: [robot]
      try: Switch to the robot that only remembers. Which toys catch it out?
      reveal: The three hidden dinosaurs. It is perfect on every toy that it has seen.
    tags: [basics, eli5]

  - id: test-set-defined
    topic: basics
    question: A model is 100% accurate on the rows that it trained on. How will it do on new rows?
    choices:
      - There is no telling, until it is tried on test rows
      - Just as well
      - Badly, for certain
    answer: There is no telling, until it is tried on test rows
    why:
      Just as well: It may only have remembered its training rows.
      Badly, for certain: It may have remembered, or the job may be easy. Only a test can tell.
    details: >-
      A **test set** is rows that are held out of training, and used only to judge the finished
      model.
    example:
      name: classifier
      robot: memory
      show: [sets, accuracy]
      controls: [deal]
      try: Deal other toys into the test. Does this robot ever get more than half?
      reveal: Never. It says no to every stranger, and half of the test toys are dinosaurs.
    tags: [basics]

  - id: classifier-defined
    topic: basics
    question: Define a classifier, as you would in an exam.
    answer: >-
      A model, trained on labelled rows, that predicts a case's **class** from its **features**.
    points:
      - It predicts a class
      - From the case's features
    example:
      name: classifier
      hidden: 0
      cut: 8
      show: [cases, accuracy]
      controls: [feature, cut]
      try: Try each feature. Which one gives the robot its best rule?
      reveal: The tail, with 16 toys right. No line on height or teeth does as well.
    tags: [basics]

  - id: accuracy-defined
    topic: basics
    question: Define a classifier's accuracy, as you would in an exam.
    answer: The **share of all its predictions** that are right.
    formula: \text{accuracy} = \frac{\text{right predictions}}{\text{all predictions}}
    example:
      name: classifier
      hidden: 0
      cut: 8
      show: [cases, accuracy]
      controls: [cut]
      try: Make the robot say no to every toy. Why is its accuracy not 0?
      reveal: A right "no" counts too, and 12 of the 20 toys are not dinosaurs.
    tags: [accuracy]

  - id: threshold
    topic: four-piles
    question: Explain a classifier's threshold to a five year old.
    answer: |
      The robot gives each toy points for how much it looks like a dinosaur. You tell it how many
      points are enough to shout "Dinosaur!" That is the threshold. Make it low, and the robot
      shouts at nearly everything. Make it high, and it hardly shouts at all.
    points:
      - It is how many points are enough for a yes
      - Lower means more shouts, and higher means fewer
    details: |
      Most classifiers give each case a score, often a probability. A case whose score is at or
      above the threshold is predicted positive. Moving the threshold changes the predictions, with
      no retraining.
    code: |
      scores = clf.predict_proba(X_test)[:, 1]  # a score for each row
      y_pred = scores >= 0.3
    example:
      name: confusion-matrix
      threshold: 0.9
      show: [cases]
      controls: [threshold]
      try: The robot shouts at only two toys. Make it shout at ten.
      goal: flagged = 10
    tags: [threshold, eli5]

  - id: false-positive
    topic: four-piles
    question: Explain a false positive to a five year old.
    answer: |
      The robot shouts "Dinosaur!" but it is holding a crocodile. It said yes, and the real answer
      was no. That is a false positive: a false alarm.
    points:
      - The robot said yes
      - The real answer was no
    details: >-
      FP: an actual negative that was predicted positive. A good email sent to the spam folder is
      one.
    example:
      name: confusion-matrix
      threshold: 0.85
      show: [cases]
      controls: [threshold]
      try: Lower the threshold until the crocodile, and no other toy, fools it.
      goal: fp = 1
    tags: [errors, eli5]

  - id: false-negative
    topic: four-piles
    question: Explain a false negative to a five year old.
    answer: |
      The robot picks up a baby dinosaur, says "Not a dinosaur," and drops it back in the box.
      It said no, and the real answer was yes. That is a false negative: a miss.
    points:
      - The robot said no
      - The real answer was yes
    details: >-
      FN: an actual positive that was predicted negative. An ill patient who is sent home as healthy
      is one.
    example:
      name: confusion-matrix
      threshold: 0.2
      show: [cases]
      controls: [threshold]
      try: Raise the threshold until the baby dinosaur, and no other, is missed.
      goal: fn = 1
    tags: [errors, eli5]

  - id: place-the-threshold
    topic: four-piles
    question: Place the threshold so that there are exactly **{alarms} false positives**.
    given: {alarms: {from: 2, to: 8}, start: [0, 0.1, 0.9, 1]}
    goal: fp = alarms
    why: A false positive is a toy that is no dinosaur, but scores at the threshold or above.
    example:
      name: confusion-matrix
      threshold: '{start}'
      show: [cases]
      controls: [threshold]
    tags: [threshold, errors]

  - id: true-cells
    topic: four-piles
    cloze: >-
      The robot says "Not a dinosaur" to a duck, which makes the duck a {{c2::true negative (TN)}}.
      To count in TP, a toy has to be {{c1::a dinosaur that the robot flags}}.
    details: |
      Read these names backwards. The second word is what the model said, positive or negative.
      The first is whether that was true.
    example:
      name: confusion-matrix
      words: terms
      show: [piles]
      controls: [threshold]
      try: Make the TP pile as large as it can be.
      goal: tp = 8
    tags: [confusion-matrix]

  - id: confusion-matrix
    topic: four-piles
    question: Explain a confusion matrix to a five year old.
    answer: |
      After the robot guesses, sort the toys into four piles: dinosaurs it found, dinosaurs it
      missed, other toys it called dinosaurs, and other toys it left alone. Count each pile.
      A confusion matrix is those four counts. It shows just how the robot gets mixed up.
    points:
      - Four piles, by what a toy is and what the robot said
      - It shows which kind of mistake is made
    details: >-
      A table that counts cases by their actual class and their predicted class. The diagonal holds
      the right predictions, and every other cell is one kind of mistake.
    code: |
      from sklearn.metrics import confusion_matrix

      confusion_matrix(y_test, y_pred)  # the labels y_test, not the features X_test
    example:
      name: confusion-matrix
      show: [piles]
      controls: [threshold]
      try: Move the threshold. Why does no toy ever hop up or down?
      reveal: >-
        The top row is the other toys, and the bottom row the dinosaurs. A guess cannot change what
        a toy is.
    tags: [confusion-matrix, eli5]

  - id: false-positive-defined
    topic: four-piles
    question: >-
      A spam filter sends a wanted email to the spam folder. Spam is the positive class. What is
      this?
    choices:
      - 'A false positive: an actual negative, predicted positive'
      - 'A false negative: an actual positive, predicted negative'
      - 'A true positive: an actual positive, predicted positive'
    answer: 'A false positive: an actual negative, predicted positive'
    why:
      'A false negative: an actual positive, predicted negative': >-
        That would be spam that reaches the inbox.
      'A true positive: an actual positive, predicted positive': >-
        The filter did say "spam", but the email was not.
    details: The second word is what the model said. The first is whether that was true.
    example:
      name: confusion-matrix
      words: terms
      show: [piles]
      controls: [threshold]
      try: Empty the pile of false positives.
      goal: fp = 0
    tags: [errors]

  - id: threshold-defined
    topic: four-piles
    question: Define a classifier's threshold, as you would in an exam.
    answer: The **score** at or above which a case is predicted **positive**.
    details: Moving it changes the predictions, with no new training.
    example:
      name: confusion-matrix
      data: breast_cancer
      words: terms
      show: [cases]
      controls: [threshold]
      try: Move the threshold. Does any tumour's score change?
      reveal: No. The bars stay where they are, and only the predictions change.
    tags: [threshold]

  - id: predict-misses
    topic: four-piles
    question: >-
      The threshold moves from {start} to {end}. What happens to the number of **false negatives**?
    given: {start: [0.2, 0.5, 0.7, 0.9], end: [0.2, 0.5, 0.7, 0.9]}
    where: start != end
    predict: {set: {threshold: '{end}'}, watch: fn}
    why: >-
      A false negative is a dinosaur below the threshold. The higher the threshold, the more of
      them.
    example:
      name: confusion-matrix
      threshold: '{start}'
      words: terms
      show: [cases]
      controls: [threshold]
    tags: [threshold, errors]

  - id: false-negative-defined
    topic: four-piles
    question: Define a false negative, as you would in an exam.
    answer: A case that is **actually positive**, but is **predicted negative**.
    example:
      name: confusion-matrix
      show: [matrix]
      controls: [threshold]
      try: Bring FN down to 0.
      goal: fn = 0
    tags: [errors]

  - id: matrix-inputs
    topic: four-piles
    question: A confusion matrix counts the test rows by which two things?
    choices:
      - Their true labels, and the predictions
      - Their features, and the predictions
      - Their scores, and the threshold
    answer: Their true labels, and the predictions
    why:
      Their features, and the predictions: >-
        Features only go into the model. They cannot say whether a prediction is right.
      Their scores, and the threshold: Those make the predictions, but cannot say which are right.
    details: The matrix compares two answers for each test row, the true one and the predicted one.
    code: |
      from sklearn.metrics import confusion_matrix

      confusion_matrix(y_test, clf.predict(X_test))  # not X_test in place of y_test
    example:
      name: confusion-matrix
      show: [cases, matrix]
      controls: [threshold]
      try: Which decides a toy's row in the matrix, and which its column?
      reveal: >-
        Its label decides the row, and its side of the threshold, the prediction, decides the
        column.
    tags: [confusion-matrix]

  - id: confusion-matrix-problem
    topic: four-piles
    question: Fill in a confusion matrix from labels and predictions.
    problem: confusion-matrix
    tags: [confusion-matrix]

  - id: accuracy-problem
    topic: four-piles
    question: Work out a model's accuracy.
    problem: accuracy
    tags: [accuracy]

  - id: precision
    topic: precision-recall
    question: Explain precision to a five year old.
    answer: >-
      The robot puts every toy that it calls a dinosaur into a basket. Now look **in the basket**.
      Precision asks: what part of the toys in there really are dinosaurs? Every crocodile in the
      basket makes it worse.
    points:
      - It starts from the toys in the basket
      - It asks what part of them are dinosaurs
    details: |
      The share of predicted positives that are actually positive: the predicted-positive column of
      the matrix. It matters when false alarms are costly, as in a spam filter. It is undefined when
      nothing is predicted positive.
    formula: \text{precision} = \frac{TP}{TP + FP}
    code: |
      from sklearn.metrics import precision_score

      precision_score(y_test, y_pred)
    example:
      name: confusion-matrix
      focus: precision
      show: [basket, precision]
      controls: [threshold]
      try: Move the threshold until the basket holds only dinosaurs.
      goal: precision = 1
    tags: [precision, eli5]

  - id: recall
    topic: precision-recall
    question: Explain recall to a five year old.
    answer: >-
      Think of **all the dinosaurs you own**. Recall asks: what part of them did the robot find and
      put in its basket? Every dinosaur left behind in the toy box makes it worse. Crocodiles in the
      basket do not matter here.
    points:
      - It starts from the real dinosaurs
      - It asks what part of them were found
    details: >-
      The share of actual positives that are predicted positive: the actual-positive row of the
      matrix. It matters when misses are costly, as in screening for a disease.
    formula: \text{recall} = \frac{TP}{TP + FN}
    code: |
      from sklearn.metrics import recall_score

      recall_score(y_test, y_pred)
    example:
      name: confusion-matrix
      focus: recall
      show: [piles, recall]
      controls: [threshold]
      try: Move the threshold until no dinosaur is missed.
      goal: recall = 1
    tags: [recall, eli5]

  - id: precise-and-half-found
    topic: precision-recall
    question: >-
      Get a precision of at least **{sure}%**, and still find at least **{part}%** of the dinosaurs.
    given: {sure: [90, 80, 65], part: [50, 60, 75], start: [0, 0.2, 0.35, 0.95]}
    where: sure + part = 140
    goal: precision >= sure / 100 and recall >= part / 100
    why: >-
      Lower the threshold just far enough to find them. Each further toy puts the precision at risk.
    example:
      name: confusion-matrix
      data: toys
      threshold: '{start}'
      show: [cases, precision, recall]
      controls: [threshold]
    tags: [precision, recall, threshold]

  - id: precision-recall-formulas
    topic: precision-recall
    cloze: >-
      Precision is TP / ({{c1::TP + FP}}). Recall is the share of {{c2::the actual positives}} that
      are found.
    details: |
      **Pre**cision divides by the **pre**dicted positives, and **re**call by the **re**al ones.
    example:
      name: confusion-matrix
      focus: precision
      show: [matrix, working]
      controls: [focus]
      try: Switch the focus to recall. What becomes of the lit column?
      reveal: 'It turns into a lit row: all the real dinosaurs, in place of all that were flagged.'
    tags: [precision, recall]

  - id: precision-problem
    topic: precision-recall
    question: Work out a model's precision.
    problem: precision
    tags: [precision]

  - id: recall-problem
    topic: precision-recall
    question: Work out a model's recall.
    problem: recall
    tags: [recall]

  - id: predict-recall
    topic: precision-recall
    question: The threshold for tumours moves from {start} to {end}. What happens to the **recall**?
    given: {start: {from: 0.2, to: 0.8, step: 0.1}, end: {from: 0.1, to: 0.9, step: 0.1}}
    where: start != end
    predict: {set: {threshold: '{end}'}, watch: recall}
    why: A lower threshold can only find more of the positives, and a higher one can only lose them.
    example:
      name: confusion-matrix
      data: breast_cancer
      threshold: '{start}'
      show: [cases, recall]
      controls: [threshold]
    tags: [recall, threshold]

  - id: precision-defined
    topic: precision-recall
    question: Define precision in words, as you would in an exam.
    answer: The share of the **predicted positives** that are **actually positive**.
    formula: \text{precision} = \frac{TP}{TP + FP}
    example:
      name: confusion-matrix
      focus: precision
      show: [matrix, working]
      controls: [threshold]
      try: Raise the threshold to 1. What is the precision of an empty basket?
      reveal: It is undefined. With nothing predicted positive, there is nothing to divide by.
    tags: [precision]

  - id: precision-wrong-formula
    topic: precision-recall
    question: True or false? "Precision = TP / (TP + FN)."
    choices:
      - 'True'
      - 'False (that is recall)'
      - 'False (that is accuracy)'
    answer: 'False (that is recall)'
    why:
      'True': TP + FN is all the real positives. Precision divides by all that is flagged, TP + FP.
      'False (that is accuracy)': Accuracy counts TN too, and divides by all four cells.
    details: Precision reads down the predicted-positive column, and recall along the actual-positive row.
    example:
      name: confusion-matrix
      focus: precision
      threshold: 0.85
      show: [matrix, working]
      controls: [focus]
      try: Precision is perfect, with 5 misses. What would TP / (TP + FN) give?
      reveal: 3 / 8 = 0.375, which is the recall.
    tags: [precision, recall, spot-the-error]

  - id: recall-by-flagging-all
    topic: precision-recall
    question: True or false? "Any model can reach a recall of 100%."
    choices:
      - 'True'
      - 'False (only a perfect model can)'
      - 'False (false alarms keep recall down)'
    answer: 'True'
    why:
      'True': It only has to flag everything. So never judge by recall alone.
      'False (only a perfect model can)': >-
        With the threshold at 0, even a useless model misses nothing.
      'False (false alarms keep recall down)': >-
        False alarms lower precision. They are not in recall's formula.
    example:
      name: confusion-matrix
      data: breast_cancer
      show: [cases, precision, recall]
      controls: [threshold]
      try: Reach a recall of 100%, and see what it does to the precision.
      goal: recall = 1
    tags: [recall, spot-the-error]

  - id: accuracy-paradox
    topic: f1
    question: Explain the accuracy paradox to a five year old.
    answer: |
      A huge toy box has just one dinosaur in it. A lazy robot says "Not a dinosaur" to every toy,
      without even looking. It is right nearly every time, and wins heaps of stickers. But it never
      finds your dinosaur!
    points:
      - Dinosaurs are rare
      - Always saying no is nearly always right, and finds none
    details: >-
      When one class is rare, the data is **imbalanced**, and accuracy mostly measures the common
      class.
    example:
      name: accuracy-paradox
      positives: 1
      negatives: 100
      show: [robots]
      controls: [positives]
      try: The lazy robot wins on accuracy. Add dinosaurs until it loses.
      goal: accuracy > lazy_accuracy
    tags: [rare-classes, accuracy, eli5]

  - id: accuracy-rare-class
    topic: f1
    question: One case in 1,000 is positive. A model is 99.9% accurate. Why might it be useless?
    answer: Always saying "negative" is 99.9% accurate too, and it finds no positive at all.
    details: |
      The rare class is usually the positive one, and the costly one to miss. Compare any accuracy
      with that of always predicting the commonest class.
    code: |
      from sklearn.dummy import DummyClassifier

      DummyClassifier(strategy="most_frequent").fit(X_train, y_train).score(X_test, y_test)
    example:
      name: accuracy-paradox
      positives: 10
      negatives: 9990
      show: [table]
      controls: [positives]
      try: '"Always no" is 99.9% accurate. Which line gives it away?'
      reveal: 'Its recall, which is 0%: it finds none of the positives.'
    tags: [rare-classes, accuracy]

  - id: always-no-accuracy-problem
    topic: f1
    question: Work out the accuracy of always saying no.
    problem: always-no-accuracy
    tags: [rare-classes, accuracy]

  - id: f1
    topic: f1
    question: Explain the F1 score to a five year old.
    answer: |
      The robot has two jobs: find all the dinosaurs, and keep other toys out of the basket.
      F1 is one mark for both jobs. It only gets a good mark if it does both well. Tipping the
      whole toy box into the basket will not do!
    points:
      - One mark for finding the dinosaurs and keeping other toys out
      - It is good only if both are good
    details: |
      The harmonic mean of precision (P) and recall (R), from 0 to 1. It gives one number for
      comparing models when both kinds of mistake matter and the positives are what you care about.
    formula: F_1 = \frac{2PR}{P + R} = \frac{2TP}{2TP + FP + FN}
    code: |
      from sklearn.metrics import f1_score

      f1_score(y_test, y_pred)
    example:
      name: confusion-matrix
      threshold: 0
      show: [basket, precision, recall, f1]
      controls: [threshold]
      try: The whole box is in the basket. Get F1 above 0.7.
      goal: f1 > 0.7
    tags: [f1, eli5]

  - id: f1-formula
    topic: f1
    cloze: >-
      From precision P and recall R, F1 = {{c1::2PR / (P + R)}}.
    details: It is 1 only when both are 1, and 0 when no positive is found.
    formula: F_1 = \frac{2PR}{P + R} = \frac{2TP}{2TP + FP + FN}
    example:
      name: f1
      tp: 6
      fp: 4
      fn: 2
      tn: 8
      show: [bars, working]
      controls: [fp, fn]
      try: Make F1 a perfect 1.
      goal: f1 = 1
    tags: [f1]

  - id: best-f1
    topic: f1
    question: Find the threshold with the **best F1** for these toys.
    given: {start: [0, 0.15, 0.3, 0.45, 0.9, 0.95]}
    goal: f1 > 0.71
    why: >-
      At 0.7, five dinosaurs are found for one false alarm. Further either way, one of the two jobs
      suffers.
    example:
      name: confusion-matrix
      threshold: '{start}'
      show: [cases, precision, recall, f1]
      controls: [threshold]
    tags: [f1, threshold]

  - id: f1-problem
    topic: f1
    question: Work out F1 from a model's counts.
    problem: f1
    tags: [f1]

  - id: f1-plain-mean
    topic: f1
    question: True or false? "Precision is 0.9 and recall is 0.1, so F1 is 0.5."
    choices:
      - 'True'
      - 'False (it is 0.18)'
      - 'False (it is 0.09)'
    answer: 'False (it is 0.18)'
    why:
      'True': 0.5 is the plain mean. F1 is the harmonic mean, which stays near the lower of the two.
      'False (it is 0.09)': That is only P × R. Double it, and divide by P + R.
    details: >-
      F1 is 2 × 0.9 × 0.1 / (0.9 + 0.1) = 0.18. The two means agree only when precision equals
      recall.
    example:
      name: f1
      tp: 9
      fp: 1
      fn: 81
      show: [bars]
      controls: [fn]
      try: These are those numbers. Lower FN until the two means agree.
      goal: f1 = mean
    tags: [f1, spot-the-error]

  - id: predict-f1
    topic: f1
    question: >-
      The true negatives go from {start} to {end}, and nothing else changes. What happens to **F1**?
    given: {start: [5, 20, 100, 500], end: [0, 10, 50, 1000], found: {from: 3, to: 9}}
    predict: {set: {tn: '{end}'}, watch: f1}
    why: TN is in neither precision nor recall. Only the accuracy follows it.
    example:
      name: f1
      tp: '{found}'
      fp: 4
      fn: 2
      tn: '{start}'
      show: [bars]
      controls: [tn]
    tags: [f1]

  - id: false-positive-rate
    topic: roc
    question: Explain the false positive rate to a five year old.
    answer: >-
      Think of all your toys that are **not** dinosaurs. The false positive rate asks: what part of
      those fooled the robot and ended up in its basket? Smaller is better.
    points:
      - It starts from the toys that are not dinosaurs
      - It asks what part of them were flagged
    details: |
      FPR: the share of actual negatives that are predicted positive. It divides by all the
      negatives, and not by the flagged cases.
    formula: \text{FPR} = \frac{FP}{FP + TN}
    example:
      name: confusion-matrix
      focus: fpr
      show: [piles, fpr]
      controls: [threshold]
      try: Move the threshold. Why does FPR stay still when a dinosaur hops?
      reveal: It counts only the other toys, in the top row.
    tags: [roc, eli5]

  - id: fpr-problem
    topic: roc
    question: Work out a model's false positive rate.
    problem: fpr
    tags: [roc]

  - id: roc
    topic: roc
    question: Explain the ROC curve to a five year old.
    answer: >-
      The robot fills its basket one toy at a time, best guess first. You draw a path. For a
      dinosaur, step up. For any other toy, step sideways. A clever robot's path climbs high before
      it turns.
    points:
      - Up for each dinosaur, and sideways for each other toy
      - A good robot climbs first
    details: >-
      The true positive rate against the false positive rate, with one point for each threshold. It
      runs from (0, 0), where nothing is flagged, to (1, 1), where everything is.
    code: |
      import matplotlib.pyplot as plt
      from sklearn.metrics import roc_curve

      fpr, tpr, thresholds = roc_curve(y_test, clf.predict_proba(X_test)[:, 1])
      plt.plot(fpr, tpr)
    example:
      name: roc
      threshold: 1
      show: [path, queue]
      controls: [threshold]
      try: Lower the threshold until the path reaches the top.
      goal: tp = 8
    tags: [roc, eli5]

  - id: roc-axes
    topic: roc
    cloze: >-
      Going up an ROC plot raises the {{c1::true positive rate (recall)}}. Going right means
      flagging a larger share of {{c2::the actual negatives (the FPR)}}.
    details: Up is the benefit, and right is the cost.
    example:
      name: roc
      show: [curve, working]
      controls: [threshold]
      try: Move the point to an FPR of 0.25.
      goal: fpr = 0.25
    tags: [roc]

  - id: reach-the-corner
    topic: roc
    question: Move the point to a **TPR of {found} or more**, with an **FPR of {alarms} or less**.
    given: {found: [0.5, 0.7, 0.9], alarms: [0.15, 0.3, 0.55], start: [0, 0.05, 0.9, 1]}
    where: abs(found - alarms - 0.375) < 0.03
    goal: tpr >= found and fpr <= alarms
    why: >-
      Lowering the threshold moves the point up and to the right, so stop as soon as it is high
      enough.
    example:
      name: roc
      data: breast_cancer
      threshold: '{start}'
      show: [curve, working]
      controls: [threshold]
    tags: [roc, threshold]

  - id: roc-landmarks
    topic: roc
    cloze: >-
      On an ROC plot, random guessing lies along {{c1::the diagonal}}, and a perfect classifier
      reaches {{c2::the top left corner}}.
    details: |
      Flagging 30% of the cases at random catches about 30% of the positives and 30% of the
      negatives, so TPR equals FPR. At the top left, every positive is found with no false alarm.
    example:
      name: roc
      show: [curve, working]
      controls: [threshold]
      try: Find a threshold at which even this robot is on the diagonal.
      goal: tpr = fpr
    tags: [roc]

  - id: fpr-defined
    topic: roc
    question: The false positive rate is FP divided by what?
    choices:
      - All the actual negatives, FP + TN
      - All that is flagged, FP + TP
      - All the cases
    answer: All the actual negatives, FP + TN
    why:
      All that is flagged, FP + TP: >-
        That gives the share of flags that are false, which is 1 − precision.
      All the cases: Each rate of the ROC curve stays within one class.
    formula: \text{FPR} = \frac{FP}{FP + TN}
    example:
      name: confusion-matrix
      focus: fpr
      show: [matrix, working]
      controls: [threshold]
      try: Make the FPR one half.
      goal: fpr = 0.5
    tags: [roc]

  - id: roc-point-problem
    topic: roc
    question: Place a threshold on the ROC curve.
    problem: roc-point
    tags: [roc]

  - id: auc
    topic: auc
    question: Explain AUC to a five year old.
    answer: |
      Shut your eyes and grab one dinosaur and one other toy. Ask the robot: "Which is the
      dinosaur?" Play again and again. AUC is how often it picks the right one. A perfect robot
      always wins. A robot that just guesses wins half the time.
    points:
      - A game with one dinosaur and one other toy
      - It is how often the robot picks the dinosaur
    details: |
      The area under the ROC curve. It equals the chance that a random positive outscores a random
      negative, a tie counting half: 0.5 is chance and 1 is a perfect ranking. It compares models
      without choosing a threshold.
    code: |
      from sklearn.metrics import roc_auc_score

      roc_auc_score(y_test, clf.predict_proba(X_test)[:, 1])  # scores, not y_pred
    example:
      name: auc
      focus: pairs
      case: 1
      show: [games, shares]
      controls: [case]
      try: Find the dinosaur that ties with another toy.
      goal: ties = 1
    tags: [auc, eli5]

  - id: auc-as-chance
    topic: auc
    question: A classifier's ROC AUC is 0.68. That is the chance of what?
    choices:
      - That a random positive outscores a random negative
      - That a prediction at a threshold of 0.5 is right
      - That a flagged case really is positive
      - That a random positive scores 0.5 or more
    answer: That a random positive outscores a random negative
    why:
      That a prediction at a threshold of 0.5 is right: That is accuracy. AUC uses no threshold.
      That a flagged case really is positive: That is precision.
      That a random positive scores 0.5 or more: That is the recall at 0.5.
    details: It is also the area under the ROC curve. A tie counts half.
    formula: \text{AUC} = \frac{\text{pairs won} + \text{pairs tied} / 2}{\text{positives} \times \text{negatives}}
    example:
      name: auc
      focus: pairs
      data: fawcett
      show: [shares, working]
      controls: [case]
      try: 68 of the 100 pairs are won. Find a positive that wins only one.
      goal: wins = 1
    tags: [auc]

  - id: auc-landmarks
    topic: auc
    cloze: The area under the ROC curve is {{c1::0.5}} for guessing and {{c1::1}} for a perfect ranking.
    details: |
      The diagonal cuts the square in half. An AUC well under 0.5 means that the scores run
      backwards, often because the other class's scores were taken.
    example:
      name: auc
      focus: chance
      show: [curve, cases]
      controls: [threshold]
      try: This model only guesses. Can you get its point off the diagonal?
      reveal: No. Every threshold flags the same share of both classes.
    tags: [auc]

  - id: predict-auc
    topic: auc
    question: The threshold moves from {start} to {end}. What happens to the **AUC**?
    given: {start: [0.3, 0.5, 0.7], end: [0.1, 0.4, 0.6, 0.9]}
    predict: {set: {threshold: '{end}'}, watch: auc}
    why: >-
      The threshold picks a point on the curve. The curve and its area depend only on the order of
      the scores.
    example:
      name: roc
      threshold: '{start}'
      show: [area, queue]
      controls: [threshold]
    tags: [auc, threshold]

  - id: auc-problem
    topic: auc
    question: Work out the AUC from a few scores.
    problem: auc
    tags: [auc]

  - id: auc-is-ranking
    topic: auc
    question: A model's AUC is 1. Must all its predictions at threshold 0.5 be right?
    answer: No. Every positive outscores every negative, but the gap need not lie at 0.5.
    details: |
      If the negatives score 0.1 and the positives 0.3, the ranking is perfect, and yet 0.5 flags
      nothing. AUC judges the order of the scores, and not their size.
    example:
      name: auc
      focus: perfect
      show: [curve, cases, accuracy]
      controls: [threshold]
      try: AUC is 1, yet 0.5 gets half wrong. Move it until all are right.
      goal: accuracy = 1
    tags: [auc, threshold]

  - id: auc-halved-scores
    topic: auc
    question: True or false? "Halving every score leaves the AUC as it was."
    choices:
      - 'True'
      - 'False (it halves the AUC)'
      - 'False (fewer cases pass 0.5, so it falls)'
    answer: 'True'
    why:
      'True': The order stays, so every pair has the same winner.
      'False (it halves the AUC)': AUC counts the pairs that are won, and not by how much.
      'False (fewer cases pass 0.5, so it falls)': >-
        That changes the recall at 0.5. AUC uses no threshold.
    example:
      name: auc
      focus: pairs
      case: 6
      show: [games]
      controls: [case]
      try: Halve every score in your head. Would any toy change its box?
      reveal: No. A higher score is still the higher when both are halved.
    tags: [auc, spot-the-error]

  - id: auc-not-everything
    topic: auc
    question: Why might the model with the larger AUC be the worse one for your job?
    answer: ROC curves can cross. You work at one threshold, and the other curve may be higher there.
    details: |
      AUC averages over every false positive rate, including those that your costs rule out.
      Compare models in the part of the curve that you will use.
    example:
      name: auc
      focus: crossing
      show: [curve, table]
      controls: [fpr]
      try: A has more area, but B wins here. Allow a higher FPR until A wins.
      goal: tpr_a > tpr_b
    tags: [auc]

  - id: error-costs
    topic: costs
    question: Explain to a five year old why a classifier's two mistakes can have different costs.
    answer: |
      The robot is packing your dinosaurs for a holiday. If it packs a crocodile too, the bag is a
      bit heavier. If it leaves a dinosaur at home, you cry all week! Each is one mistake, but one
      hurts much more. So tell the robot: "If you are not sure, pack it."
    points:
      - One mistake hurts more than the other
      - So the robot should lean towards the cheap one
    details: |
      Put a price C on each kind of error and add them up. In screening for a disease, the miss
      usually costs more. In a spam filter, the false alarm does.
    formula: \text{cost} = C_{FP} \times FP + C_{FN} \times FN
    example:
      name: threshold-cost
      fn_cost: 10
      show: [cases, bill]
      controls: [threshold]
      try: A miss costs ten false alarms. Find the smallest bill.
      goal: cost = least_cost
    tags: [errors, eli5]

  - id: threshold-by-cost
    topic: costs
    question: Missing a tumour costs far more than a false alarm. Which way should the threshold go?
    choices:
      - Down, for fewer misses and more false alarms
      - Up, for fewer false alarms and more misses
      - Up, for fewer misses and more false alarms
      - Nowhere, as it has to stay at 0.5
    answer: Down, for fewer misses and more false alarms
    why:
      Up, for fewer false alarms and more misses: >-
        That buys fewer of the cheap mistake with more of the dear one.
      Up, for fewer misses and more false alarms: >-
        A higher threshold flags fewer cases, so it misses more.
      Nowhere, as it has to stay at 0.5: 0.5 is only a default.
    details: |
      0.5 is only a default. Choose the threshold from the costs of the two mistakes, on validation
      rows and not on the test rows. If the probabilities are **calibrated** (of the cases given
      0.2, a fifth are positive), the formula gives the threshold with the lowest expected cost.
    formula: \text{threshold} = \frac{C_{FP}}{C_{FP} + C_{FN}}
    example:
      name: threshold-cost
      data: breast_cancer
      fn_cost: 10
      show: [costs, bill]
      controls: [threshold]
      try: Move the threshold until the cost is under 160.
      goal: cost < 160
    tags: [threshold, errors]

  - id: cheapest-threshold
    topic: costs
    question: >-
      A false alarm costs **{alarm}**, and a miss **{miss}**. Place the threshold where the bill is
      smallest.
    given: {alarm: [1, 2, 3, 5], miss: [1, 2, 3, 5, 10], start: [0, 0.45, 0.6, 1]}
    goal: cost = least_cost
    why: >-
      Lowering the threshold pays as long as the misses that it saves cost more than the false
      alarms that it adds.
    example:
      name: threshold-cost
      fp_cost: '{alarm}'
      fn_cost: '{miss}'
      threshold: '{start}'
      show: [cases, bill]
      controls: [threshold]
    tags: [threshold, errors]

  - id: cheapest-threshold-problem
    topic: costs
    question: Find the cheapest of three thresholds.
    problem: cheapest-threshold
    tags: [threshold, errors]

  - id: predict-best-threshold
    topic: costs
    question: >-
      The price of a **miss** goes from {start} to {end}. What happens to the cheapest threshold?
    given: {start: [0.5, 2, 10], end: [0.5, 2, 10]}
    where: start != end
    predict: {set: {fn_cost: '{end}'}, watch: best_threshold}
    why: The dearer a miss, the lower the best threshold. The cheaper, the higher.
    example:
      name: threshold-cost
      data: breast_cancer
      fn_cost: '{start}'
      show: [costs]
      controls: [fn_cost]
    tags: [threshold, errors]

  - id: precision-or-recall
    topic: costs
    cloze: >-
      A spam filter must hardly ever hide a wanted email, so its makers watch {{c1::precision}}
      most. In screening for cancer, the count to keep low is {{c2::FN, the misses}}.
    details: >-
      Watch the metric whose formula holds the error that you fear: FP is in precision, and FN in
      recall. Never watch it alone.
    example:
      name: confusion-matrix
      threshold: 0.25
      show: [cases, precision, recall]
      controls: [threshold]
      try: 'This suits screening. Make it suit a spam filter: no false alarm.'
      goal: precision = 1
    tags: [precision, recall, errors]

  - id: raising-the-threshold
    topic: costs
    question: You raise a classifier's threshold. What happens to precision, and what to recall?
    choices:
      - Precision tends to rise, and recall never rises
      - Precision always rises, and recall always falls
      - Recall tends to rise, and precision never rises
      - Both tend to rise
    answer: Precision tends to rise, and recall never rises
    why:
      Precision always rises, and recall always falls: >-
        Precision can dip, when the case that drops out is a true positive.
      Recall tends to rise, and precision never rises: >-
        Flagging fewer cases cannot find more positives.
      Both tend to rise: Only a better model lifts both. A threshold trades one for the other.
    details: >-
      A cautious, or "pessimistic", model flags only its surest cases. An eager, or "optimistic",
      one has a low threshold and high recall.
    example:
      name: confusion-matrix
      threshold: 0.55
      show: [cases, precision, recall]
      controls: [threshold]
      try: Find a higher threshold than this with a lower precision.
      goal: threshold > 0.55 and precision < 0.66
    tags: [threshold, precision, recall]

  - id: both-high
    topic: costs
    question: True or false? "A model can have both high precision and high recall."
    choices:
      - 'True'
      - 'False (they exclude each other)'
      - 'False (they add up to 1)'
    answer: 'True'
    why:
      'True': It can, if its scores separate the classes well. A perfect model has 1 for both.
      'False (they exclude each other)': >-
        Moving one model's threshold trades them, but a better model lifts both.
      'False (they add up to 1)': >-
        They divide by different totals, so they need not add up to anything.
    example:
      name: auc
      focus: perfect
      show: [cases, precision, recall]
      controls: [threshold]
      try: This model separates the classes. Get both to 100%.
      goal: precision = 1 and recall = 1
    tags: [precision, recall, spot-the-error]

  - id: predict-proba
    topic: costs
    question: In scikit-learn, what does `clf.predict_proba(X)` give that `clf.predict(X)` does not?
    answer: A **probability for each class**, in each row. `predict` gives only the chosen class.
    details: |
      It is a method, so call it. Its columns follow `clf.classes_`, and each row adds up to 1.
      For the labels 0 and 1, `[:, 1]` is the positive class's score.
    code: |
      probabilities = clf.predict_proba(X_test)
      scores = probabilities[:, 1]
    example:
      name: confusion-matrix
      data: breast_cancer
      show: [cases]
      controls: [threshold]
      try: Each tumour sits at its probability. What would predict tell you of it?
      reveal: Only which side of 0.5 it is on.
    tags: [threshold]

  - id: threshold-default
    topic: costs
    question: True or false? "A classifier's threshold should be 0.5."
    choices:
      - 'True'
      - 'False (it depends on what each mistake costs)'
      - 'False (it should be as high as possible)'
    answer: 'False (it depends on what each mistake costs)'
    why:
      'True': 0.5 is only a default. It is seldom best when one mistake costs more than the other.
      'False (it should be as high as possible)': That avoids false alarms by finding nothing.
    details: 0.5 is best when both errors cost the same, and the scores are true probabilities.
    code: |
      y_pred = clf.predict_proba(X_test)[:, 1] >= 0.8  # when false alarms cost more
    example:
      name: threshold-cost
      fp_cost: 5
      fn_cost: 1
      show: [cases, bill]
      controls: [threshold]
      try: False alarms are dear here. Find the cheapest threshold.
      goal: cost = least_cost
    tags: [threshold, spot-the-error]

  - id: specificity
    topic: screening
    question: Explain specificity to a five year old.
    answer: >-
      Think of all your toys that are **not** dinosaurs: the duck, the teddy, the crocodile.
      Specificity asks: what part of those did the robot rightly leave in the toy box?
    points:
      - It starts from the toys that are not dinosaurs
      - It asks what part of them were left alone
    details: |
      The share of actual negatives that are predicted negative, also called the **true negative
      rate**. It is the recall of the negative class.
    formula: \text{specificity} = \frac{TN}{TN + FP}
    code: |
      from sklearn.metrics import recall_score

      recall_score(y_test, y_pred, pos_label=0)
    example:
      name: confusion-matrix
      focus: specificity
      show: [piles, specificity]
      controls: [threshold]
      try: Make the robot leave every other toy alone, even the crocodile.
      goal: specificity = 1
    tags: [specificity, eli5]

  - id: specificity-defined
    topic: screening
    question: Define specificity in words, as you would in an exam.
    answer: >-
      The share of the **actual negatives** that are **predicted negative**: the true negative rate.
    formula: \text{specificity} = \frac{TN}{TN + FP}
    example:
      name: confusion-matrix
      focus: specificity
      show: [matrix, working]
      controls: [threshold]
      try: Make the specificity 0.75.
      goal: specificity = 0.75
    tags: [specificity]

  - id: specificity-problem
    topic: screening
    question: Work out a model's specificity.
    problem: specificity
    tags: [specificity]

  - id: recall-names
    topic: screening
    cloze: Recall has two other names, {{c1::sensitivity}} and {{c1::true positive rate (TPR)}}.
    details: Medicine tends to say sensitivity, and search engines recall. They are one number.
    example:
      name: confusion-matrix
      data: breast_cancer
      show: [cases, recall]
      controls: [threshold]
      try: Make this test 90% sensitive.
      goal: recall >= 0.9
    tags: [recall]

  - id: sensitive-and-specific
    topic: screening
    question: Make this test at least **{sensitive}% sensitive** and **{specific}% specific**.
    given: {sensitive: [50, 70, 90], specific: [85, 70, 45], start: [0, 0.05, 0.9, 1]}
    where: abs(sensitive + specific - 137.5) < 3
    goal: recall >= sensitive / 100 and specificity >= specific / 100
    why: Sensitivity is recall. It rises as the threshold falls, and specificity does the opposite.
    example:
      name: confusion-matrix
      data: breast_cancer
      threshold: '{start}'
      show: [cases, recall, specificity]
      controls: [threshold]
    tags: [specificity, recall, threshold]

  - id: error-types
    topic: screening
    question: In statistics, which mistake is a **type I** error?
    choices:
      - A false positive
      - A false negative
      - Either one, if the case is positive
    answer: A false positive
    why:
      A false negative: That is type II.
      Either one, if the case is positive: A positive case can only be missed, and that is type II.
    details: |
      A false negative is type II. The boy who cried wolf has them in order. First the village
      believes in a wolf that is not there (type I). Then it ignores one that is (type II).
    example:
      name: confusion-matrix
      words: terms
      show: [piles]
      controls: [threshold]
      try: Get rid of every type I error.
      goal: fp = 0
    tags: [errors]

  - id: fpr-and-specificity
    topic: screening
    question: Which of these equals 1 − specificity?
    choices:
      - The false positive rate
      - The true negative rate
      - The share of positives that are missed
      - The share of flags that are false
    answer: The false positive rate
    why:
      The true negative rate: That is specificity itself.
      The share of positives that are missed: That is 1 − recall.
      The share of flags that are false: That is 1 − precision.
    details: Every negative is either left alone or flagged, so the two shares add up to 1.
    example:
      name: confusion-matrix
      show: [cases, specificity, fpr]
      controls: [threshold]
      try: Find the threshold at which the two are equal.
      goal: specificity = fpr
    tags: [specificity]

  - id: specificity-is-not-fpr
    topic: screening
    question: True or false? "Specificity is FP / (FP + TN)."
    choices:
      - 'True'
      - 'False (that is the false positive rate)'
      - 'False (that is sensitivity)'
    answer: 'False (that is the false positive rate)'
    why:
      'True': That rises with false alarms. Specificity is TN / (TN + FP), and falls with them.
      'False (that is sensitivity)': Sensitivity is recall, and is about the positives.
    details: Both divide by the actual negatives. You want specificity high, and the FPR low.
    example:
      name: confusion-matrix
      focus: specificity
      threshold: 0.85
      show: [matrix, working]
      controls: [threshold]
      try: No false alarms, so specificity is 1. What would FP / (FP + TN) give?
      reveal: 0 / 12 = 0, which is the FPR.
    tags: [specificity, spot-the-error]

  - id: roc-x-axis
    topic: screening
    question: True or false? "An ROC curve plots sensitivity (y) against specificity (x)."
    choices:
      - 'True'
      - 'False (x is 1 − specificity)'
      - 'False (y is precision)'
    answer: 'False (x is 1 − specificity)'
    why:
      'True': A very specific test lies at the left edge, where x is near 0.
      'False (y is precision)': y is sensitivity, which is recall. Precision is on neither axis.
    details: 1 − specificity is the false positive rate.
    example:
      name: roc
      show: [curve, specificity]
      controls: [threshold]
      try: Make the specificity 100%, and see which edge the point goes to.
      goal: specificity = 1
    tags: [roc, spot-the-error]

  - id: roc-stands-for
    topic: screening
    question: What does ROC stand for?
    answer: Receiver operating characteristic
    accept: [receiver operating characteristics, receiver operating characteristic curve]
    details: The name comes from radar, where a receiver has to tell aircraft from noise.
    example:
      name: roc
      show: [curve, recall, fpr]
      controls: [threshold]
      try: 'Tune the receiver: find 75% of the dinosaurs, with an FPR under 30%.'
      goal: recall >= 0.75 and fpr < 0.3
    tags: [roc]

  - id: roc-needs-scores
    topic: screening
    question: What do you pass to scikit-learn's `roc_curve`, after the true labels?
    choices:
      - '`clf.predict_proba(X_test)[:, 1]`'
      - '`clf.predict_proba(X_test)[:, 0]`'
      - '`clf.predict(X_test)`'
      - '`X_test`'
    answer: '`clf.predict_proba(X_test)[:, 1]`'
    why:
      '`clf.predict_proba(X_test)[:, 0]`': >-
        Those are the negative class's scores, so the curve comes out upside down.
      '`clf.predict(X_test)`': Predictions have one threshold built in, so they give only one point.
      '`X_test`': Features are not scores. The model has to turn them into one number a row.
    details: >-
      It needs the positive class's **scores**. So does `roc_auc_score`, which gives the area. There
      is no `roc_auc_curve`.
    code: |
      import matplotlib.pyplot as plt
      from sklearn.metrics import roc_curve

      fpr, tpr, thresholds = roc_curve(y_test, clf.predict_proba(X_test)[:, 1])
      plt.plot(fpr, tpr)
      plt.plot([0, 1], [0, 1], "--")  # chance
      plt.xlabel("False positive rate")
      plt.ylabel("True positive rate")
    example:
      name: roc
      data: breast_cancer
      show: [curve, cases]
      controls: [threshold]
      try: How much of this curve could you draw from y_pred alone?
      reveal: Only the point at 0.5, and the two corners.
    tags: [roc]

  - id: precision-recall-curve
    topic: rare-classes
    question: Explain the precision-recall curve to a five year old.
    answer: >-
      The robot fills its basket one toy at a time, best guess first. After each toy, draw a dot. It
      goes further right as more of your dinosaurs are found. It drops when other toys get in. A
      clever robot's dots stay high all the way.
    points:
      - Further right as more dinosaurs are found
      - Lower as the basket gets more wrong toys
    details: |
      Precision (y) against recall (x), with a point for each threshold. The top right is ideal.
      **Average precision** sums the curve up in one number.
    code: |
      from sklearn.metrics import average_precision_score, precision_recall_curve

      scores = clf.predict_proba(X_test)[:, 1]
      precision, recall, thresholds = precision_recall_curve(y_test, scores)
      average_precision_score(y_test, scores)
    example:
      name: precision-recall
      data: toys
      prevalence: 0.4
      threshold: 0.95
      show: [pr, queue]
      controls: [threshold]
      try: Fill the basket until the dot reaches the right edge.
      goal: recall = 1
    tags: [precision-recall-curve, eli5]

  - id: precision-recall-curve-defined
    topic: rare-classes
    question: What does a precision-recall curve plot?
    choices:
      - Precision (y) against recall (x), a point for each threshold
      - Recall (y) against the false positive rate (x)
      - Precision and recall (y) against the threshold (x)
    answer: Precision (y) against recall (x), a point for each threshold
    why:
      Recall (y) against the false positive rate (x): That is the ROC curve.
      Precision and recall (y) against the threshold (x): >-
        The threshold is on neither axis. Each one gives a point.
    details: The top right is ideal. Guessing gives a flat line at the prevalence, and not at 0.5.
    example:
      name: precision-recall
      prevalence: 0.3
      show: [pr]
      controls: [prevalence]
      try: Move the prevalence. What does the dashed line of chance do?
      reveal: It follows. Flag at random, and your precision is just the prevalence.
    tags: [precision-recall-curve]

  - id: predict-precision
    topic: rare-classes
    question: >-
      The prevalence goes from {start} to {end}, with the same model and threshold. What happens to
      the **precision**?
    given: {start: [0.01, 0.05, 0.2, 0.5], end: [0.002, 0.02, 0.1, 0.4]}
    predict: {set: {prevalence: '{end}'}, watch: precision}
    why: >-
      The rarer the positives, the more of the flags are false alarms. The ROC curve stays as it is.
    example:
      name: precision-recall
      prevalence: '{start}'
      show: [curve, pr]
      controls: [prevalence]
    tags: [precision, rare-classes]

  - id: roc-prevalence
    topic: rare-classes
    question: Negatives become ten times as common. What happens to the ROC curve, and to precision?
    choices:
      - The curve stays, and precision falls
      - The curve sinks, and precision stays
      - The curve sinks, and precision falls
      - The curve stays, and precision rises
    answer: The curve stays, and precision falls
    why:
      The curve sinks, and precision stays: >-
        It is the other way round. FP and TN grow together, so the FPR stays.
      The curve sinks, and precision falls: >-
        There are ten times the false alarms, but out of ten times the negatives.
      The curve stays, and precision rises: >-
        More negatives bring more false alarms, and no more true positives.
    details: |
      Each rate of the ROC curve is within one class, so it stays as long as each class's scores
      keep their distribution. When positives are rare, a small false positive rate can still mean
      that most alarms are false.
    example:
      name: precision-recall
      prevalence: 0.5
      show: [curve, pr, working]
      controls: [prevalence]
      try: Make positives so rare that most flags are wrong.
      goal: precision < 0.5
    tags: [roc, precision, rare-classes]

  - id: precision-recall-when-rare
    topic: rare-classes
    question: When positives are rare, why does the precision-recall curve say more than the ROC curve?
    answer: |
      It weighs false alarms against the **few true positives**. ROC divides them by the many
      negatives, where they look small.
    details: |
      Take 10 positives and 1,000 negatives. Finding all 10 with 90 false alarms is an FPR of only
      0.09, and yet a precision of 0.1.
    example:
      name: precision-recall
      prevalence: 0.01
      show: [curve, pr, working]
      controls: [prevalence]
      try: 'The ROC curve looks fine. Compare TP with FP: are most flags right?'
      reveal: No. The false alarms outnumber the true positives many times over.
    tags: [precision-recall-curve, rare-classes]

  - id: rare-is-positive
    topic: rare-classes
    cloze: >-
      In a search for fraud, the class that is named positive is {{c1::the rare one, fraud}}. Of the
      two mistakes, the costlier is usually {{c2::a miss}}.
    details: The rare cases are the reason for building the model, so count how many of them it finds.
    example:
      name: threshold-cost
      data: hypothyroid
      fn_cost: 20
      show: [cases, bill]
      controls: [threshold]
      try: Few patients are ill, but each miss is dear. Get the cost under 800.
      goal: cost < 800
    tags: [rare-classes, errors]

  - id: accuracy-baseline
    topic: rare-classes
    question: True or false? "My classifier is 95% accurate, so it is a good model."
    choices:
      - 'True'
      - 'False (it depends on how rare the classes are)'
      - 'False (a good model needs at least 99%)'
    answer: 'False (it depends on how rare the classes are)'
    why:
      'True': If 99% of the cases are negative, always saying no scores 99%.
      'False (a good model needs at least 99%)': >-
        No figure is good in itself. Compare it with always guessing the commonest class.
    details: |
      Nor does a lower accuracy make a model worse: one that finds most of the rare cases, with some
      false alarms, can be far more useful. Look at the whole confusion matrix.
    example:
      name: accuracy-paradox
      positives: 100
      negatives: 9900
      recall: 0.95
      specificity: 0.95
      show: [table]
      controls: [positives]
      try: The model gets 95%, and "always no" 99%. Which would you rather have?
      reveal: >-
        The model, if the positives matter: it finds 95 of the 100, and "always no" finds none.
    tags: [accuracy, rare-classes, spot-the-error]

  - id: f1-ignores
    topic: rare-classes
    question: Which cell of the confusion matrix does F1 ignore?
    answer: TN
    accept: [tn, TNs, true negative, true negatives, the true negative, the true negatives]
    details: |
      A heap of easy negatives lifts accuracy and leaves F1 alone, which is why F1 says more when
      positives are rare.
    example:
      name: f1
      tp: 6
      fp: 4
      fn: 2
      tn: 8
      show: [bars]
      controls: [tn]
      try: Push the accuracy over 0.99 with TN alone, and watch F1.
      goal: accuracy > 0.99
    tags: [f1, rare-classes]

  - id: undersampling
    topic: rare-classes
    question: Explain undersampling to a five year old.
    answer: |
      The robot practises on a box with a few dinosaurs and a mountain of other toys. It hardly
      notices the dinosaurs. So you take most of the other toys away, until the two piles are the
      same size. That is undersampling.
    points:
      - Most of the common toys are taken away
      - Until the piles are even
    details: |
      Drop training rows of the common class at random, until the classes are even or nearer to it.
      Changing the mix of the training rows, either way, is called **resampling**.
    code: |
      from sklearn.utils import resample

      common, rare = X_train[y_train == 0], X_train[y_train == 1]
      fewer = resample(common, replace=False, n_samples=len(rare), random_state=0)
    example:
      name: resampling
      focus: toys
      method: none
      show: [training]
      controls: [method]
      try: Even the piles, with no copy of any toy.
      goal: others = different
    tags: [undersampling, rare-classes, eli5]

  - id: undersampling-price
    topic: rare-classes
    question: What is undersampling, and what is lost by it?
    answer: >-
      Dropping training rows of the **common** class at random. The model loses the **information**
      in them.
    details: With 1% positives, evening the classes throws away 98% of all the training rows.
    example:
      name: resampling
      method: under
      show: [rows]
      controls: [method]
      try: Compare the bars none and under. How many rows were thrown away?
      reveal: 1,431 of the 1,506 common rows.
    tags: [undersampling]

  - id: undersampling-problem
    topic: rare-classes
    question: Count the training rows after undersampling.
    problem: undersampling
    tags: [undersampling]

  - id: undersampling-when
    topic: rare-classes
    question: When does undersampling suit imbalanced data?
    choices:
      - When even the rare class has plenty of rows
      - When the rare class has only a few rows
      - Always, as it improves any model
      - When the test rows are imbalanced too
    answer: When even the rare class has plenty of rows
    why:
      When the rare class has only a few rows: >-
        Then only a few common rows are kept too, and there is little to learn from.
      Always, as it improves any model: It throws information away, and often ranks the cases worse.
      When the test rows are imbalanced too: >-
        The test rows should always keep the real mix. That is no reason either way.
    details: |
      Tens of thousands of rare rows is a rule of thumb. Fewer will do when the classes separate
      easily.
    example:
      name: resampling
      focus: size
      show: [loss]
      controls: [rare]
      try: Add rare rows until undersampling loses less than 0.05 of AUC.
      goal: loss < 0.05
    tags: [undersampling]

  - id: oversampling
    topic: rare-classes
    question: Explain oversampling to a five year old.
    answer: |
      The robot has only a few dinosaurs to practise on. So you pick one with your eyes shut, show it,
      put it back, and pick again. Keep going until it has seen dinosaurs as often as other toys.
      That is oversampling. There are no new dinosaurs, just the same ones again.
    points:
      - The same few dinosaurs are shown again and again
      - Nothing new is added
    details: |
      Draw the rare class's training rows again at random, until the classes are even or nearer to
      it. Each row is put back after it is drawn, which is called drawing **with replacement**.
    code: |
      from sklearn.utils import resample

      common, rare = X_train[y_train == 0], X_train[y_train == 1]
      more = resample(rare, replace=True, n_samples=len(common), random_state=0)
    example:
      name: resampling
      focus: toys
      method: none
      show: [training]
      controls: [method]
      try: Even the piles, and throw no toy away.
      goal: dinosaurs = 9
    tags: [oversampling, rare-classes, eli5]

  - id: oversampling-bootstrap
    topic: rare-classes
    cloze: >-
      Oversampling draws the rare rows {{c1::with replacement}}. It is chosen over undersampling
      when the data set is {{c2::small}}.
    details: >-
      Drawing like this is also called a **bootstrap**. The copies add weight, but no information,
      and a flexible model may just memorise them.
    example:
      name: resampling
      method: over
      show: [rows]
      controls: [method]
      try: 75 rare rows became 1,506. About how often was each one drawn?
      reveal: About 20 times.
    tags: [oversampling]

  - id: oversampling-problem
    topic: rare-classes
    question: Count the training rows after oversampling.
    problem: oversampling
    tags: [oversampling]

  - id: resampling-inflates
    topic: rare-classes
    question: True or false? "Evening out the classes by resampling always improves a model."
    choices:
      - 'True'
      - 'False (it inflates the rare class''s probabilities, and may rank no better)'
      - 'False (only oversampling always does)'
    answer: 'False (it inflates the rare class''s probabilities, and may rank no better)'
    why:
      'True': It flags more, so recall rises, but it often ranks the cases no better.
      'False (only oversampling always does)': >-
        Both kinds inflate the probabilities, and neither adds information.
    details: |
      The model learns that positives are as common as negatives, and so flags more. Lowering the
      threshold usually buys the same recall, and leaves the probabilities alone.
    example:
      name: resampling
      method: over
      show: [table]
      controls: [method]
      try: Which method's mean probability is nearest to the true share?
      reveal: >-
        That with no resampling. Both kinds of resampling make illness look many times too common.
    tags: [undersampling, oversampling, spot-the-error]

  - id: leakage
    topic: rare-classes
    question: Explain data leakage to a five year old.
    answer: |
      You hide some toys under the bed, to test the robot later. But their twins are still in the
      practice box! The robot remembers the twins and gets the test right. It looks very clever,
      until it meets a toy that is really new.
    points:
      - The robot has already seen what it is tested on
      - So the test makes it look better than it is
    details: >-
      The model gets information that it will not have in real use, so the test score is too good.
      Copies of test rows are one way. A feature that gives the label away is another.
    example:
      name: resampling
      focus: toys
      show: [training, test]
      controls: [when]
      try: Get the twin of a test toy into the training toys.
      goal: twins > 0
    tags: [oversampling, eli5]

  - id: leakage-defined
    topic: rare-classes
    question: A model predicts which patients have a disease. Which of these is **not** a leak?
    choices:
      - Oversampling the training rows, after the split
      - A feature that says who was later treated for it
      - Choosing the features on all rows, before the split
      - One patient's visits in both training and test rows
    answer: Oversampling the training rows, after the split
    why:
      A feature that says who was later treated for it: >-
        That leaks the label: it is not known when the prediction is needed.
      Choosing the features on all rows, before the split: >-
        The test rows then helped to build the model.
      One patient's visits in both training and test rows: >-
        The model can recognise the patient, in place of the disease.
    details: >-
      A **leak** is any information in training that will not be there in real use. It can come
      through the label, through preprocessing, or through rows that share a person or a time.
    example:
      name: resampling
      focus: leak
      show: [table]
      controls: [method]
      try: The features are pure noise. Why is one AUC so high?
      reveal: Copies made before the split put the same rows in the training and in the test.
    tags: [oversampling]

  - id: resample-after-split
    topic: rare-classes
    question: True or false? "Split first, and then resample only the training rows."
    choices:
      - 'True'
      - 'False (resample first, and then split)'
      - 'False (resample the test rows too)'
    answer: 'True'
    why:
      'True': Otherwise copies of one row land on both sides.
      'False (resample first, and then split)': Then copies of training rows get into the test.
      'False (resample the test rows too)': The test rows must keep the real mix of classes.
    details: >-
      Done the other way round, a model that memorises recognises its test rows. Even on pure noise
      its AUC can pass 0.9, where an honest test gives about 0.5.
    code: |
      from sklearn.model_selection import train_test_split
      from sklearn.utils import resample

      X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y)
      more = resample(X_train[y_train == 1], n_samples=sum(y_train == 0))
    example:
      name: resampling
      focus: leak
      show: [curve, table]
      controls: [method]
      try: Switch the method to under. Why does the gap close?
      reveal: Undersampling copies no row, so none can be on both sides.
    tags: [oversampling, spot-the-error]

  - id: matrix-many-classes
    topic: report
    question: A confusion matrix has three classes. How many cells has it, and which are mistakes?
    answer: Nine. The three on the diagonal are right, and the six **off the diagonal** are mistakes.
    details: Each of the six is one mix-up, such as a dinosaur called a bird. k classes make k² cells.
    example:
      name: report
      data: toy_baskets
      show: [matrix]
      controls: []
      try: Which mix-up does the robot make most?
      reveal: 'It takes birds for dinosaurs: 3 times, in the bird row and the dinosaur column.'
    tags: [confusion-matrix]

  - id: matrix-heat-map
    topic: report
    question: A confusion matrix is drawn as a heat map. What does a good model's look like?
    answer: A **strong diagonal**, and faint cells everywhere else.
    details: |
      A heat map shades each cell by its count. A large class can drown out a small one, so it
      helps to divide each row by its total.
    code: |
      from sklearn.metrics import ConfusionMatrixDisplay

      ConfusionMatrixDisplay.from_predictions(y_test, y_pred, normalize="true")
    example:
      name: report
      data: iris
      depth: 3
      show: [matrix]
      controls: [depth]
      try: A lower depth makes a simpler model. Lower it until a class is lost.
      goal: accuracy < 0.8
    tags: [confusion-matrix]

  - id: matrix-axes
    topic: report
    question: How is scikit-learn's confusion matrix laid out?
    choices:
      - Rows are the actual class, and columns the predicted
      - Rows are the predicted class, and columns the actual
      - Rows are right or wrong, and columns the class
    answer: Rows are the actual class, and columns the predicted
    why:
      Rows are the predicted class, and columns the actual: >-
        Some books draw it so, but scikit-learn does not.
      Rows are right or wrong, and columns the class: >-
        The right answers lie on the diagonal, and not in one row.
    details: Some books and tools swap them, so read the labels before you read the numbers.
    code: |
      from sklearn.metrics import ConfusionMatrixDisplay

      ConfusionMatrixDisplay.from_predictions(y_test, y_pred)  # a heat map with labelled axes
    example:
      name: confusion-matrix
      show: [matrix]
      controls: [threshold]
      try: Move the threshold. Which totals never change, rows or columns?
      reveal: 'The rows: there are always 12 other toys and 8 dinosaurs.'
    tags: [confusion-matrix]

  - id: matrix-order
    topic: report
    question: For labels 0 and 1, where does scikit-learn put TP, TN, FP and FN in its confusion matrix?
    choices:
      - '`[[TN, FP], [FN, TP]]`'
      - '`[[TP, FN], [FP, TN]]`'
      - '`[[TN, FN], [FP, TP]]`'
      - '`[[TP, FP], [FN, TN]]`'
    answer: '`[[TN, FP], [FN, TP]]`'
    why:
      '`[[TP, FN], [FP, TN]]`': >-
        Textbooks often put the positive class first. scikit-learn sorts the labels, so 0 is first.
      '`[[TN, FN], [FP, TP]]`': That has the predictions as rows.
      '`[[TP, FP], [FN, TN]]`': That has the positive class first, and the predictions as rows.
    details: The first row is the actual 0s, and the first column the predicted 0s.
    code: |
      from sklearn.metrics import confusion_matrix

      tn, fp, fn, tp = confusion_matrix(y_test, y_pred).ravel()
    example:
      name: confusion-matrix
      show: [matrix]
      controls: [layout]
      try: Switch the layout to textbook. The counts stay, but where does TP go?
      reveal: From the bottom right to the top left. So always read the labels.
    tags: [confusion-matrix]

  - id: matrix-read-wrongly
    topic: report
    question: >-
      True or false? "scikit-learn's confusion matrix for labels 0 and 1 is `[[9, 1], [5, 5]]`, so
      the model missed one positive."
    choices:
      - 'True'
      - 'False (it missed 5)'
      - 'False (it missed 9)'
    answer: 'False (it missed 5)'
    why:
      'True': 'That swaps the axes. Top right is actual 0 and predicted 1: a false alarm.'
      'False (it missed 9)': The 9 are actual 0s that were predicted 0, the true negatives.
    details: >-
      Find the row of what the case really is, then the column of what the model said. The bottom
      left cell says that it missed 5.
    example:
      name: confusion-matrix
      data: fawcett
      threshold: 0.54
      show: [cases, matrix]
      controls: [threshold]
      try: This is that matrix. Move the threshold until it does miss just one.
      goal: fn = 1
    tags: [confusion-matrix, spot-the-error]

  - id: report
    topic: report
    question: Explain a classification report to a five year old.
    answer: >-
      Now the robot has three baskets: dinosaurs, birds and bears. Its school report has a line for
      each. Did the right toys go in this basket? Did it find them all? You can see at once that it
      is great at bears and bad at birds.
    points:
      - There is a line for each kind of toy
      - It shows which kinds the robot is bad at
    details: |
      A table of precision, recall, F1 and **support** (the number of actual cases) for each class.
      Each class takes its turn as the positive one, against all the others.
    code: |
      from sklearn.metrics import classification_report

      names = [str(label) for label in clf.classes_]  # the values in y, not y.columns
      print(classification_report(y_test, y_pred, target_names=names))
    example:
      name: report
      data: toy_baskets
      focus: recall
      class: bear
      show: [matrix, classes]
      controls: [class]
      try: Pick the kind of toy that the robot is worst at finding.
      goal: recall < 0.5
    tags: [report, eli5]

  - id: report-defined
    topic: report
    question: Which four numbers does a classification report give for each class?
    answer: '**Precision**, **recall**, **F1** and **support**.'
    details: Each class takes its turn as the positive one, against all the others.
    example:
      name: report
      data: toy_baskets
      focus: precision
      show: [matrix, classes]
      controls: [class]
      try: Pick the class whose basket holds no wrong toy.
      goal: precision = 1
    tags: [report]

  - id: f1-harmonic
    topic: report
    question: Work out F1 from precision and recall.
    problem: f1-from-rates
    tags: [f1]

  - id: f1-is-not-precision
    topic: report
    question: True or false? "A class's F1 is the share of its flagged cases that are right."
    choices:
      - 'True'
      - 'False (that is precision)'
      - 'False (that is recall)'
    answer: 'False (that is precision)'
    why:
      'True': That leaves out the misses, and F1 falls with every one.
      'False (that is recall)': Recall starts from the real cases, and not from the flagged ones.
    details: In counts, F1 is 2TP / (2TP + FP + FN). A miss weighs just as much as a false alarm.
    example:
      name: f1
      tp: 5
      fp: 0
      fn: 10
      show: [bars]
      controls: [fn]
      try: Every flag is right, yet F1 is 0.5. Bring F1 up to the precision.
      goal: f1 = precision
    tags: [f1, precision, spot-the-error]

  - id: report-support
    topic: report
    question: Which column of a classification report counts the rows that actually belong to each class?
    answer: support
    accept: [the support, support column, the support column]
    details: It is the class's row total in the confusion matrix. Scores on a small support are shaky.
    example:
      name: report
      data: toy_baskets
      focus: support
      show: [matrix, classes]
      controls: [class]
      try: Pick the class with a support of 10, and see where that comes from.
      goal: support = 10
    tags: [report]

  - id: report-averages
    topic: report
    cloze: >-
      The plain mean of a report's classes is called the {{c1::macro}} average. Its other average
      counts each class by {{c2::its support}}.
    details: >-
      The weighted average of the recalls is just the accuracy. A class that is never predicted has
      no precision, and counts as 0: skipping it would reward the model for ignoring that class.
    code: |
      from sklearn.metrics import f1_score

      f1_score(y_test, y_pred, average="macro")
      f1_score(y_test, y_pred, average="weighted")
    example:
      name: report
      data: toy_baskets
      focus: macro
      show: [working, report]
      controls: [focus]
      try: Switch the focus to weighted. Why is that average the higher?
      reveal: The birds have the worst F1 and the smallest support, so they count for less.
    tags: [report]

  - id: macro-average-problem
    topic: report
    question: Work out the macro average of a report.
    problem: macro-average
    tags: [report]

  - id: weighted-average-problem
    topic: report
    question: Work out the weighted average of a report.
    problem: weighted-average
    tags: [report]

  - id: report-rare-class
    topic: report
    question: A model fails on one rare class. Which average in its classification report shows that most?
    answer: macro
    accept: [macro average, macro-average, the macro average, macro avg, unweighted, unweighted average]
    details: There the rare class counts as much as any other. In the weighted one, it is drowned out.
    example:
      name: report
      data: toy_baskets
      focus: macro
      show: [report]
      controls: []
      try: The few birds have a poor F1. Which average comes nearer to it?
      reveal: The macro average, 0.675, against the weighted 0.731.
    tags: [report, rare-classes]

  - id: cross-validation
    topic: cross-validation
    question: Explain cross-validation to a five year old.
    answer: >-
      Share the toys into four bags. Hide one bag, let the robot practise on the rest, and test it
      on the hidden bag. Then wipe its memory and hide a different bag. When every bag has had a
      turn, you have four marks, so one lucky test cannot fool you.
    points:
      - Each bag takes a turn as the test
      - Several marks are fairer than one
    details: |
      The rows are cut into k **folds**. A fresh model is trained on all but one and scored on that
      one, k times over. Report the mean of the scores, and how much they vary.
    code: |
      from sklearn.model_selection import cross_val_score

      scores = cross_val_score(clf, X, y, cv=5)
      scores.mean(), scores.std()
    example:
      name: cross-validation
      data: toys
      folds: 4
      scoring: accuracy
      show: [bags]
      controls: [fold]
      try: Find the robot's lucky bag.
      goal: score = highest
    tags: [cross-validation, eli5]

  - id: cross-validation-defined
    topic: cross-validation
    question: In 5-fold cross-validation, how often is each row used?
    choices:
      - Once for testing, and four times for training
      - Once for training, and four times for testing
      - Five times for both
    answer: Once for testing, and four times for training
    why:
      Once for training, and four times for testing: Each model trains on all the folds but one.
      Five times for both: No model may be tested on a row that it trained on.
    details: >-
      The rows are cut into k folds. A fresh model is trained on all but one and scored on that one,
      k times over.
    example:
      name: cross-validation
      scoring: accuracy
      show: [turns]
      controls: [folds]
      try: Add folds until each test has fewer than 60 rows.
      goal: test_rows < 60
    tags: [cross-validation]

  - id: predict-test-size
    topic: cross-validation
    question: >-
      The number of folds goes from {start} to {end}. What happens to the number of rows in each
      **test**?
    given: {start: [2, 3, 4, 5, 7], end: [2, 3, 4, 5, 7]}
    where: start != end
    predict: {set: {folds: '{end}'}, watch: test_rows}
    why: The same rows are shared among the folds, so the more folds, the smaller each test.
    example:
      name: cross-validation
      data: toys
      scoring: accuracy
      folds: '{start}'
      show: [turns]
      controls: [folds]
    tags: [cross-validation]

  - id: cross-validation-problem
    topic: cross-validation
    question: Work out the mean score of a cross-validation.
    problem: cross-validation
    tags: [cross-validation]

  - id: cross-validation-fresh-model
    topic: cross-validation
    question: True or false? "Cross-validation trains a new model for every fold."
    choices:
      - 'True'
      - 'False (one model is tested on each fold in turn)'
      - 'False (one model goes on learning from fold to fold)'
    answer: 'True'
    why:
      'True': Each starts from nothing, so that it has never seen its own test rows.
      'False (one model is tested on each fold in turn)': >-
        That model would have trained on most of its test rows.
      'False (one model goes on learning from fold to fold)': >-
        It would remember rows that it is later tested on.
    example:
      name: cross-validation
      data: toys
      folds: 4
      scoring: accuracy
      show: [bags]
      controls: [fold]
      try: Go to turn 2. Why must the robot forget what it learnt in turn 1?
      reveal: In turn 1 it trained on the very toys that it is now tested on.
    tags: [cross-validation, spot-the-error]

  - id: cross-validation-scoring
    topic: cross-validation
    question: How do you make `cross_val_score` measure a classifier's recall, and not its accuracy?
    answer: Pass `scoring="recall"`. `"precision"` and `"f1"` work in the same way.
    details: >-
      It is in `sklearn.model_selection`, and not in `sklearn.metrics`. These names score the class
      1. For more than two classes, name an average, as in `"f1_macro"`.
    code: |
      from sklearn.model_selection import cross_val_score

      for scoring in ("precision", "recall", "f1"):
          print(scoring, cross_val_score(clf, X, y, scoring=scoring).mean())
    example:
      name: cross-validation
      scoring: accuracy
      show: [scores, working]
      controls: [scoring]
      try: The mean accuracy is over 0.9. Find a scoring that is less kind.
      goal: mean < 0.9
    tags: [cross-validation]
