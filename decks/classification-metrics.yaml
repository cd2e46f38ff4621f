name: Classification metrics
cards:
  - id: classifier
    question: Explain a classifier to a five year old.
    answer: |
      A robot looks through your toy box for dinosaurs. It picks up each toy and guesses:
      "Dinosaur!" or "Not a dinosaur." Sometimes it is right, and sometimes a crocodile fools it.
      A classifier is a guesser like that robot.
    details: |
      A model that predicts which class a case belongs to. With two classes, the one that you are
      looking for is called **positive** (here, dinosaur) and the other **negative**. Positive does
      not mean good: it is often a disease or a fraud. To *flag* a case is to predict it positive.
    code: |
      from sklearn.linear_model import LogisticRegression

      clf = LogisticRegression().fit(X_train, y_train)
      y_pred = clf.predict(X_test)
    example:
      name: classifier
      try: Each mark is a toy. From the line rightwards, the robot says "Dinosaur!"
    tags: [basics, eli5]

  - id: test-set
    question: Explain a test set to a five year old.
    answer: |
      Before the robot practises on your toys, hide a few under the bed. Later, bring them out and
      let it guess. It has never seen them, so it cannot just remember the answers. The hidden toys
      are the test set.
    details: |
      Each case is a row, with **features** `X` (what the model sees) and a **label** `y` (its true
      class). The model learns from the **training** rows and is judged on the **test** rows.
      Rows held out for choosing settings are **validation** rows; keep the test rows for the end.
    code: |
      from sklearn.model_selection import train_test_split

      X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=0)
    example:
      name: cross-validation
      folds: 4
      scoring: accuracy
      try: Each bar hides a different test set. Do they all give the same mark?
    tags: [basics, eli5]

  - id: threshold
    question: Explain a classifier's threshold to a five year old.
    answer: |
      The robot gives each toy points for how much it looks like a dinosaur. You tell it how many
      points are enough to shout "Dinosaur!" That is the threshold. Make it low, and the robot
      shouts at nearly everything. Make it high, and it hardly shouts at all.
    details: |
      Most classifiers give each case a score, often a probability. A case whose score is at or
      above the threshold is predicted positive. Moving the threshold changes the predictions, with
      no retraining.
    code: |
      # predict_proba is a method. It gives one column for each class in clf.classes_.
      scores = clf.predict_proba(X_test)[:, 1]
      y_pred = scores >= 0.3
    example:
      name: confusion-matrix
      threshold: 0.9
      try: The robot shouts at only two toys. Lower the threshold to get more.
    tags: [threshold, eli5]

  - id: predict-proba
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
      try: Each case sits at its probability. predict tells only the side of 0.5.
    tags: [threshold]

  - id: true-cells
    cloze: >-
      A robot hunting for dinosaur toys is right in two ways. A dinosaur that it calls a dinosaur is a
      {{c1::true positive (TP)}}. A duck that it leaves alone is a {{c2::true negative (TN)}}.
    details: |
      Read these names backwards. The second word is what the model said, positive or negative.
      The first is whether that was true.
    example:
      name: confusion-matrix
      try: Slide to 0, then to 1. At which end is TP largest, and at which TN?
    tags: [confusion-matrix]

  - id: false-positive
    question: Explain a false positive to a five year old.
    answer: |
      The robot shouts "Dinosaur!" but it is holding a crocodile. It said yes, and the real answer
      was no. That is a false positive: a false alarm.
    details: |
      FP: an actual negative that was predicted positive, also called a **type I error**. A good
      email sent to the spam folder is one.
    example:
      name: confusion-matrix
      focus: errors
      threshold: 0.8
      try: No false alarms yet. One step lower, the crocodile fools the robot.
    tags: [errors, eli5]

  - id: false-negative
    question: Explain a false negative to a five year old.
    answer: |
      The robot picks up a baby dinosaur, says "Not a dinosaur," and drops it back in the box.
      It said no, and the real answer was yes. That is a false negative: a miss.
    details: |
      FN: an actual positive that was predicted negative, also called a **type II error**. An ill
      patient who is sent home as healthy is one.
    example:
      name: confusion-matrix
      focus: errors
      threshold: 0.25
      try: Nothing is missed yet. Go one step higher, and the baby dinosaur is lost.
    tags: [errors, eli5]

  - id: error-types
    question: In statistics, which mistake is a **type I** error?
    choices:
      - A false positive
      - A false negative
      - Either one, if the case is positive
    answer: A false positive
    details: |
      A false negative is type II. The boy who cried wolf has them in order. First the village
      believes in a wolf that is not there (type I). Then it ignores one that is (type II).
    example:
      name: confusion-matrix
      focus: errors
      try: Get rid of every type I error. How many of type II does that leave?
    tags: [errors]

  - id: confusion-matrix
    question: Explain a confusion matrix to a five year old.
    answer: |
      After the robot guesses, sort the toys into four piles: dinosaurs it found, dinosaurs it
      missed, other toys it called dinosaurs, and other toys it left alone. Count each pile.
      A confusion matrix is those four counts. It shows just how the robot gets mixed up.
    details: |
      A table that counts cases by their actual class and their predicted class. The diagonal holds
      the right predictions, and every other cell is one kind of mistake. With three classes it has
      nine cells. Compute it from the test labels and the predictions for the same rows.
    code: |
      from sklearn.metrics import confusion_matrix

      confusion_matrix(y_test, y_pred)  # the labels y_test, not the features X_test
    example:
      name: confusion-matrix
      try: Move the threshold one step. Which pile loses a toy, and which gains it?
    tags: [confusion-matrix, eli5]

  - id: matrix-axes
    question: How is scikit-learn's confusion matrix laid out?
    choices:
      - Rows are the actual class, and columns the predicted
      - Rows are the predicted class, and columns the actual
      - Rows are right or wrong, and columns the class
    answer: Rows are the actual class, and columns the predicted
    details: Some books and tools swap them, so read the labels before you read the numbers.
    code: |
      from sklearn.metrics import ConfusionMatrixDisplay

      ConfusionMatrixDisplay.from_predictions(y_test, y_pred)  # a heat map with labelled axes
    example:
      name: confusion-matrix
      focus: errors
      try: Move the threshold. Toys change column, but never row. Why?
    tags: [confusion-matrix]

  - id: matrix-order
    question: For labels 0 and 1, where does scikit-learn put TP, TN, FP and FN in its confusion matrix?
    choices:
      - '`[[TN, FP], [FN, TP]]`'
      - '`[[TP, FN], [FP, TN]]`'
      - '`[[TN, FN], [FP, TP]]`'
      - '`[[TP, FP], [FN, TN]]`'
    answer: '`[[TN, FP], [FN, TP]]`'
    details: |
      The negative class, 0, comes first. Textbooks often draw `[[TP, FN], [FP, TN]]`, with the
      positive class first.
    code: |
      from sklearn.metrics import confusion_matrix

      tn, fp, fn, tp = confusion_matrix(y_test, y_pred).ravel()
    example:
      name: confusion-matrix
      data: fawcett
      threshold: 0.54
      try: Switch the layout to textbook. The counts stay, but where does TP go?
    tags: [confusion-matrix]

  - id: confusion-matrix-problem
    question: Fill in a confusion matrix from labels and predictions.
    problem: confusion-matrix
    tags: [confusion-matrix]

  - id: matrix-read-wrongly
    question: |
      Spot the error: "scikit-learn's confusion matrix for labels 0 and 1 is `[[9, 1], [5, 5]]`.
      The top right cell is 1, so the model missed one positive."
    answer: That swaps the axes. Top right is actual 0, predicted 1, a **false alarm**. It missed 5.
    details: Find the row of what the case really is, then the column of what the model said.
    example:
      name: confusion-matrix
      data: fawcett
      threshold: 0.54
      focus: errors
      try: This is that matrix. Find the one false alarm among the cases above it.
    tags: [confusion-matrix, spot-the-error]

  - id: matrix-inputs
    question: 'Spot the error: `confusion_matrix(X_test, y_pred)`'
    answer: It needs the true **labels**, `y_test`, and not the features `X_test`.
    details: The matrix compares two answers for each test row, the true one and the predicted one.
    code: |
      from sklearn.metrics import confusion_matrix

      confusion_matrix(y_test, clf.predict(X_test))
    example:
      name: confusion-matrix
      data: fawcett
      try: A case's lane is its label, and its side the prediction. No X is needed.
    tags: [confusion-matrix, spot-the-error]

  - id: matrix-many-classes
    question: A confusion matrix has three classes. How many cells has it, and which are mistakes?
    answer: Nine. The three on the diagonal are right, and the six **off the diagonal** are mistakes.
    details: Each of the six is one mix-up, such as a dinosaur called a bird. k classes make k² cells.
    example:
      name: report
      focus: accuracy
      try: Add up the cells off the diagonal. Which two penguins get mixed up most?
    tags: [confusion-matrix]

  - id: matrix-heat-map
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
      focus: accuracy
      try: 'The diagonal is strong. Set the depth to 1: where does the heat go?'
    tags: [confusion-matrix]

  - id: error-costs
    question: Explain to a five year old why a classifier's two mistakes can have different costs.
    answer: |
      The robot is packing your dinosaurs for a holiday. If it packs a crocodile too, the bag is a
      bit heavier. If it leaves a dinosaur at home, you cry all week! Each is one mistake, but one
      hurts much more. So tell the robot: "If you are not sure, pack it."
    details: |
      Put a price C on each kind of error and add them up. In screening for a disease, the miss
      usually costs more. In a spam filter, the false alarm does.
    formula: \text{cost} = C_{FP} \times FP + C_{FN} \times FN
    example:
      name: threshold-cost
      fn_cost: 10
      try: A miss costs ten false alarms. Lower the threshold, and watch the bill.
    tags: [errors, eli5]

  - id: threshold-by-cost
    question: Missing a tumour costs far more than a false alarm. Which way should the threshold go?
    choices:
      - Down, for fewer misses and more false alarms
      - Up, for fewer false alarms and more misses
      - Up, for fewer misses and more false alarms
      - Nowhere, as it has to stay at 0.5
    answer: Down, for fewer misses and more false alarms
    details: |
      0.5 is only a default. Choose the threshold from the costs of the two mistakes, on validation
      rows and not on the test rows. If the probabilities are **calibrated** (of the cases given
      0.2, a fifth are positive), the formula gives the threshold with the lowest expected cost.
    formula: \text{threshold} = \frac{C_{FP}}{C_{FP} + C_{FN}}
    example:
      name: threshold-cost
      data: breast_cancer
      fn_cost: 10
      try: Press b for the cheapest threshold. Which way did it go from 0.5?
    tags: [threshold, errors]

  - id: cheapest-threshold-problem
    question: Find the cheapest of three thresholds.
    problem: cheapest-threshold
    tags: [threshold, errors]

  - id: threshold-default
    question: 'Spot the error: "A classifier''s threshold has to be 0.5."'
    answer: 0.5 is only a **default**. Choose the threshold from the costs of false alarms and misses.
    details: 0.5 is the best choice when both errors cost the same and the probabilities are calibrated.
    code: |
      y_pred = clf.predict_proba(X_test)[:, 1] >= 0.8  # when false alarms cost more
    example:
      name: threshold-cost
      fp_cost: 5
      fn_cost: 1
      try: 'False alarms are dear here. Press b: how far from 0.5 is the best?'
    tags: [threshold, spot-the-error]

  - id: accuracy
    question: Explain accuracy to a five year old.
    answer: |
      The robot makes one guess for every toy in the box. Give it a sticker for each right guess,
      whether it said "Dinosaur!" or "Not a dinosaur." Accuracy asks: out of all the toys, how many
      won a sticker?
    details: |
      The share of all predictions that are right. It is a fair summary when the classes are of
      similar size and both kinds of mistake cost about the same.
    formula: \text{accuracy} = \frac{TP + TN}{TP + TN + FP + FN}
    code: |
      from sklearn.metrics import accuracy_score

      accuracy_score(y_test, y_pred)
    example:
      name: confusion-matrix
      focus: accuracy
      try: Can you find a threshold at which the robot is right about 16 toys?
    tags: [accuracy, eli5]

  - id: accuracy-problem
    question: Work out a model's accuracy.
    problem: accuracy
    tags: [accuracy]

  - id: accuracy-paradox
    question: Explain the accuracy paradox to a five year old.
    answer: |
      A huge toy box has just one dinosaur in it. A lazy robot says "Not a dinosaur" to every toy,
      without even looking. It is right nearly every time, and wins heaps of stickers. But it never
      finds your dinosaur!
    details: |
      When one class is rare, the data is **imbalanced**, and accuracy mostly measures the common
      class. The share of cases that are positive is called the **prevalence**.
    example:
      name: accuracy-paradox
      positives: 1
      negatives: 100
      try: The lazy robot wins on accuracy. Add positives until it loses.
    tags: [rare-classes, accuracy, eli5]

  - id: rare-is-positive
    cloze: >-
      When one class is rare, as fraud is, it is usually named the {{c1::positive::positive or negative}}
      class, and the costlier error is usually a false {{c1::negative::positive or negative}}.
    details: The rare cases are the reason for building the model, so count how many of them it finds.
    example:
      name: threshold-cost
      data: hypothyroid
      fn_cost: 20
      try: Few patients are ill, but each miss is dear. Press b, and watch FN.
    tags: [rare-classes, errors]

  - id: accuracy-rare-class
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
      try: '"Always no" is 99.9% accurate. How many positives does it find?'
    tags: [rare-classes, accuracy]

  - id: always-no-accuracy-problem
    question: Work out the accuracy of always saying no.
    problem: always-no-accuracy
    tags: [rare-classes, accuracy]

  - id: accuracy-baseline
    question: 'Spot the error: "My classifier is 95% accurate, so it is a good model."'
    answer: |
      That depends on the classes. If 99% of cases are negative, always saying no scores **99%**.
    details: |
      Nor does a lower accuracy make a model worse: one that finds most of the rare cases, with some
      false alarms, can be far more useful. Look at the whole confusion matrix.
    example:
      name: accuracy-paradox
      positives: 100
      negatives: 9900
      recall: 0.95
      specificity: 0.95
      try: The model gets 95%, and "always no" 99%. Which would you rather have?
    tags: [accuracy, rare-classes, spot-the-error]

  - id: precision
    question: Explain precision to a five year old.
    answer: |
      The robot puts every toy that it calls a dinosaur into a basket. Now look **in the basket**.
      Precision asks: of the toys in there, how many really are dinosaurs? Every crocodile in the
      basket makes it worse.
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
      try: The lit column is the basket. Slide until it holds only dinosaurs.
    tags: [precision, eli5]

  - id: recall
    question: Explain recall to a five year old.
    answer: |
      Think of **all the dinosaurs you own**. Recall asks: how many of them did the robot find and
      put in its basket? Every dinosaur left behind in the toy box makes it worse. Crocodiles in the
      basket do not matter here.
    details: |
      The share of actual positives that are predicted positive: the actual-positive row of the
      matrix. It is also called **sensitivity** and the **true positive rate** (TPR). It matters
      when misses are costly, as in screening for a disease.
    formula: \text{recall} = \frac{TP}{TP + FN}
    code: |
      from sklearn.metrics import recall_score

      recall_score(y_test, y_pred)
    example:
      name: confusion-matrix
      focus: recall
      try: The lit row is all your dinosaurs. Slide until none is missed.
    tags: [recall, eli5]

  - id: precision-recall-formulas
    cloze: Precision is TP / ({{c1::TP + FP}}). Recall is TP / ({{c2::TP + FN}}).
    details: |
      **Pre**cision divides by the **pre**dicted positives, and **re**call by the **re**al ones.
    example:
      name: confusion-matrix
      focus: precision
      try: Switch the focus to recall. The lit column turns into a lit row.
    tags: [precision, recall]

  - id: precision-problem
    question: Work out a model's precision.
    problem: precision
    tags: [precision]

  - id: recall-problem
    question: Work out a model's recall.
    problem: recall
    tags: [recall]

  - id: precision-wrong-formula
    question: 'Spot the error: "Precision = TP / (TP + FN)."'
    answer: That is **recall**. Precision is TP / (TP + **FP**).
    details: Precision reads down the predicted-positive column, and recall along the actual-positive row.
    example:
      name: confusion-matrix
      focus: precision
      threshold: 0.85
      try: Precision is perfect with 5 misses. What would TP / (TP + FN) give?
    tags: [precision, recall, spot-the-error]

  - id: recall-names
    cloze: Recall has two other names, {{c1::sensitivity}} and {{c1::true positive rate (TPR)}}.
    details: Medicine tends to say sensitivity, and search engines recall. They are one number.
    example:
      name: confusion-matrix
      data: breast_cancer
      focus: recall
      try: Which threshold makes this test 90% sensitive? What happens to FP?
    tags: [recall]

  - id: precision-or-recall
    cloze: >-
      When false alarms are costly, as in a spam filter, watch {{c1::precision::precision or recall}}.
      When misses are costly, as in cancer screening, watch {{c1::recall::precision or recall}}.
    details: Watch the one whose formula holds the error that you fear. Never watch it alone.
    example:
      name: confusion-matrix
      focus: recall
      threshold: 0.25
      try: This suits screening. Raise the threshold until it suits a spam filter.
    tags: [precision, recall, errors]

  - id: raising-the-threshold
    question: You raise a classifier's threshold. What happens to precision, and what to recall?
    choices:
      - Precision tends to rise, and recall never rises
      - Precision always rises, and recall always falls
      - Recall tends to rise, and precision never rises
      - Both tend to rise
    answer: Precision tends to rise, and recall never rises
    details: |
      A cautious, or "pessimistic", model flags only its surest cases. An eager, or "optimistic",
      one has a low threshold and high recall. Precision can dip on the way up, whenever the case
      that drops out was a true positive. The two do not exclude each other: a model that separates
      the classes well has both high.
    example:
      name: confusion-matrix
      focus: precision
      try: Step up from 0.5. Precision mostly climbs; find a step where it drops.
    tags: [threshold, precision, recall]

  - id: both-high
    question: 'Spot the error: "A model cannot have both high precision and high recall."'
    answer: It can, if it **separates the classes well**. A perfect model scores 1 on both.
    details: Moving one model's threshold tends to trade one for the other. A better model lifts both.
    example:
      name: report
      data: iris
      depth: 3
      focus: precision
      try: Read across any flower's line. Are precision and recall both high?
    tags: [precision, recall, spot-the-error]

  - id: specificity
    question: Explain specificity to a five year old.
    answer: |
      Think of all your toys that are **not** dinosaurs: the duck, the teddy, the crocodile.
      Specificity asks: how many of those did the robot rightly leave in the toy box?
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
      try: Raise the threshold until specificity is 100%. What has happened to FN?
    tags: [specificity, eli5]

  - id: specificity-problem
    question: Work out a model's specificity.
    problem: specificity
    tags: [specificity]

  - id: false-positive-rate
    question: Explain the false positive rate to a five year old.
    answer: |
      Think of all your toys that are **not** dinosaurs. The false positive rate asks: how many of
      those fooled the robot and ended up in its basket? Smaller is better.
    details: |
      FPR: the share of actual negatives that are predicted positive. It divides by all the
      negatives, and not by the flagged cases.
    formula: \text{FPR} = \frac{FP}{FP + TN}
    example:
      name: confusion-matrix
      focus: fpr
      try: Lower the threshold. Why does FPR stay still when a dinosaur crosses?
    tags: [specificity, eli5]

  - id: fpr-problem
    question: Work out a model's false positive rate.
    problem: fpr
    tags: [specificity]

  - id: fpr-and-specificity
    question: Which of these equals 1 − specificity?
    choices:
      - The false positive rate
      - The true negative rate
      - The share of positives that are missed
      - The share of flags that are false
    answer: The false positive rate
    details: Every negative is either left alone or flagged, so the two shares add up to 1.
    example:
      name: confusion-matrix
      data: fawcett
      focus: specificity
      threshold: 0.54
      try: Switch the focus to fpr. The same row is lit, and the two add up to 1.
    tags: [specificity]

  - id: specificity-is-not-fpr
    question: 'Spot the error: "Specificity is FP / (FP + TN)."'
    answer: That is the **false positive rate**. Specificity is **TN** / (TN + FP), the true negative rate.
    details: Both divide by the actual negatives. You want specificity high, and the FPR low.
    example:
      name: confusion-matrix
      focus: specificity
      threshold: 0.85
      try: No false alarms, so specificity is 1. What would FP / (FP + TN) give?
    tags: [specificity, spot-the-error]

  - id: f1
    question: Explain the F1 score to a five year old.
    answer: |
      The robot has two jobs: find all the dinosaurs, and keep other toys out of the basket.
      F1 is one mark for both jobs. It only gets a good mark if it does both well. Tipping the
      whole toy box into the basket will not do!
    details: |
      The harmonic mean of precision (P) and recall (R), from 0 to 1. It gives one number for
      comparing models when both kinds of mistake matter and the positives are what you care about.
    formula: F_1 = \frac{2PR}{P + R} = \frac{2TP}{2TP + FP + FN}
    code: |
      from sklearn.metrics import f1_score

      f1_score(y_test, y_pred)
    example:
      name: confusion-matrix
      focus: f1
      try: Try both ends of the slider, then find the threshold with the best F1.
    tags: [f1, eli5]

  - id: f1-formula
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
      try: Follow P and R through the working. Then take FP and FN down to 0.
    tags: [f1]

  - id: f1-problem
    question: Work out F1 from a model's counts.
    problem: f1
    tags: [f1]

  - id: f1-harmonic
    question: Work out F1 from precision and recall.
    problem: f1-from-rates
    tags: [f1]

  - id: f1-plain-mean
    question: 'Spot the error: "Precision is 0.9 and recall is 0.1, so F1 is 0.5."'
    answer: That is the plain mean. F1 is the **harmonic** mean, 2 × 0.9 × 0.1 / (0.9 + 0.1) = 0.18.
    details: The two means agree only when precision equals recall. Otherwise F1 is the lower.
    example:
      name: f1
      tp: 9
      fp: 1
      fn: 81
      try: These are those numbers. Lower FN until the two means agree.
    tags: [f1, spot-the-error]

  - id: f1-is-not-precision
    question: 'Spot the error: "F1 tells you how many of the flagged cases are right."'
    answer: That is **precision**. F1 also falls with every positive that is missed.
    details: In counts, F1 is 2TP / (2TP + FP + FN). A miss weighs just as much as a false alarm.
    example:
      name: f1
      tp: 5
      fp: 0
      fn: 10
      try: 'Every flag is right, yet F1 is 0.5. Move FN: does precision notice?'
    tags: [f1, precision, spot-the-error]

  - id: f1-ignores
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
      try: Raise TN as far as it goes. Accuracy climbs; does F1 move?
    tags: [f1, rare-classes]

  - id: roc
    question: Explain the ROC curve to a five year old.
    answer: |
      Line up the toys, with the robot's best dinosaur guess first. Now draw a path. For each real
      dinosaur, go up. For each other toy, go sideways. That path is the ROC curve. A clever robot
      puts the dinosaurs first, so its path climbs high before it turns.
    details: |
      The receiver operating characteristic curve plots the true positive rate against the false
      positive rate, with one point for each threshold. It runs from (0, 0), where nothing is
      flagged, to (1, 1), where everything is. A positive and a negative with equal scores make a
      slanting step.
    code: |
      import matplotlib.pyplot as plt
      from sklearn.metrics import roc_curve

      fpr, tpr, thresholds = roc_curve(y_test, clf.predict_proba(X_test)[:, 1])
      plt.plot(fpr, tpr)
    example:
      name: roc
      threshold: 1
      try: Step the threshold down. Up is a dinosaur, and sideways is another toy.
    tags: [roc, eli5]

  - id: roc-axes
    cloze: >-
      An ROC curve has the {{c1::true positive rate (recall)}} on its y axis and the
      {{c2::false positive rate (1 − specificity)}} on its x axis.
    details: Up is the benefit and right is the cost. The x axis is not specificity itself.
    example:
      name: roc
      data: fawcett
      try: Move the threshold, and match the two fractions to the point.
    tags: [roc]

  - id: roc-point-problem
    question: Place a threshold on the ROC curve.
    problem: roc-point
    tags: [roc]

  - id: roc-x-axis
    question: 'Spot the error: "An ROC curve plots sensitivity (y) against specificity (x)."'
    answer: The x axis is **1 − specificity**, the false positive rate.
    details: A very specific test lies near the left edge, where x is close to 0.
    example:
      name: roc
      threshold: 0.85
      try: Specificity is 1 here. Is the point at the left edge, or at the right?
    tags: [roc, spot-the-error]

  - id: roc-landmarks
    cloze: >-
      On an ROC plot, random guessing lies along {{c1::the diagonal}}, and a perfect classifier
      reaches {{c2::the top left corner}}.
    details: |
      Flagging 30% of the cases at random catches about 30% of the positives and 30% of the
      negatives, so TPR equals FPR. At the top left, every positive is found with no false alarm.
    example:
      name: roc
      data: breast_cancer
      try: Move the point as near to the top left corner as the curve allows.
    tags: [roc]

  - id: roc-needs-scores
    question: What do you pass to scikit-learn's `roc_curve`, after the true labels?
    choices:
      - '`clf.predict_proba(X_test)[:, 1]`'
      - '`clf.predict_proba(X_test)[:, 0]`'
      - '`clf.predict(X_test)`'
      - '`X_test`'
    answer: '`clf.predict_proba(X_test)[:, 1]`'
    details: |
      It needs the positive class's **scores**. Predicted labels have one threshold built in, so
      they give one point between the corners.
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
      try: y_pred would give only the marked point. Slide to visit all the others.
    tags: [roc]

  - id: roc-prevalence
    question: Negatives become ten times as common. What happens to the ROC curve, and to precision?
    choices:
      - The curve stays, and precision falls
      - The curve sinks, and precision stays
      - The curve sinks, and precision falls
      - The curve stays, and precision rises
    answer: The curve stays, and precision falls
    details: |
      Each rate of the ROC curve is within one class, so it stays as long as each class's scores
      keep their distribution. When positives are rare, a small false positive rate can still mean
      that most alarms are false.
    example:
      name: precision-recall
      prevalence: 0.5
      try: Slide the prevalence down. Precision falls; does the ROC curve move?
    tags: [roc, precision, rare-classes]

  - id: auc
    question: Explain AUC to a five year old.
    answer: |
      Shut your eyes and grab one dinosaur and one other toy. Ask the robot: "Which is the
      dinosaur?" Play again and again. AUC is how often it picks the right one. A perfect robot
      always wins. A robot that just guesses wins half the time.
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
      try: Step through the dinosaurs. How many of its 12 games does each one win?
    tags: [auc, eli5]

  - id: auc-as-chance
    question: A classifier's ROC AUC is 0.68. That is the chance of what?
    choices:
      - That a random positive outscores a random negative
      - That a prediction at a threshold of 0.5 is right
      - That a flagged case really is positive
      - That a random positive scores 0.5 or more
    answer: That a random positive outscores a random negative
    details: |
      A tie counts half. AUC is not the share of predictions that are right: it uses no threshold.
    formula: \text{AUC} = \frac{\text{pairs won} + \text{pairs tied} / 2}{\text{positives} \times \text{negatives}}
    example:
      name: auc
      focus: pairs
      data: fawcett
      try: 68 of the 100 pairs are won. Step through the positives to count them.
    tags: [auc]

  - id: auc-problem
    question: Work out the AUC from a few scores.
    problem: auc
    tags: [auc]

  - id: auc-landmarks
    cloze: The area under the ROC curve is {{c1::0.5}} for guessing and {{c1::1}} for a perfect ranking.
    details: |
      The diagonal cuts the square in half. An AUC well under 0.5 means that the scores run
      backwards, often because the wrong column of probabilities was taken.
    example:
      name: auc
      focus: chance
      try: This model only guesses. Switch the focus to perfect, and compare areas.
    tags: [auc]

  - id: auc-is-ranking
    question: A model's AUC is 1. Must all its predictions at threshold 0.5 be right?
    answer: No. Every positive outscores every negative, but the gap need not lie at 0.5.
    details: |
      If the negatives score 0.1 and the positives 0.3, the ranking is perfect, and yet 0.5 flags
      nothing. AUC judges the order of the scores, and not their size.
    example:
      name: auc
      focus: perfect
      try: AUC is 1, yet 0.5 gets half wrong. Find a threshold that gets all right.
    tags: [auc, threshold]

  - id: auc-function
    question: 'Spot the error: `from sklearn.metrics import roc_auc_curve`'
    answer: There is no such function. `roc_auc_score` gives the area, and `roc_curve` the curve.
    details: To compare two models by AUC, score both on the same test rows.
    code: |
      from sklearn.metrics import roc_auc_score

      roc_auc_score(y_test, clf.predict_proba(X_test)[:, 1])
    example:
      name: auc
      focus: compare
      try: Each model has a curve and one score for its area. Change what B uses.
    tags: [auc, spot-the-error]

  - id: auc-not-everything
    question: Why might the model with the larger AUC be the worse one for your job?
    answer: ROC curves can cross. You work at one threshold, and the other curve may be higher there.
    details: |
      AUC averages over every false positive rate, including those that your costs rule out.
      Compare models in the part of the curve that you will use.
    example:
      name: auc
      focus: crossing
      try: A has more area, but B wins here. Allow a higher FPR until A wins.
    tags: [auc]

  - id: precision-recall-curve
    question: Explain the precision-recall curve to a five year old.
    answer: |
      The robot fills its basket one toy at a time, best guess first. After each toy, ask two things.
      How many of my dinosaurs are in? How much of the basket is dinosaurs? Draw a dot for the two
      answers. With a clever robot, the basket stays nearly all dinosaurs until the last is found.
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
      try: Lower the threshold to fill the basket, and follow the right-hand dot.
    tags: [precision-recall-curve, eli5]

  - id: precision-recall-when-rare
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
      try: 'The ROC curve looks fine. Compare TP with FP: are most flags right?'
    tags: [precision-recall-curve, rare-classes]

  - id: undersampling
    question: Explain undersampling to a five year old.
    answer: |
      The robot practises on a box with a few dinosaurs and a mountain of other toys. It hardly
      notices the dinosaurs. So you take most of the other toys away, until the two piles are the
      same size. That is undersampling.
    details: |
      Drop training rows of the common class at random, until the classes are even or nearer to it.
      Changing the mix of the training rows, either way, is called **resampling**.
    code: |
      from sklearn.utils import resample

      common, rare = X_train[y_train == 0], X_train[y_train == 1]
      fewer = resample(common, replace=False, n_samples=len(rare), random_state=0)
    example:
      name: resampling
      method: under
      try: Switch the method between none and under. Which pile shrinks?
    tags: [undersampling, rare-classes, eli5]

  - id: undersampling-problem
    question: Count the training rows after undersampling.
    problem: undersampling
    tags: [undersampling]

  - id: undersampling-price
    question: What is lost by undersampling the common class?
    answer: '**Information**: the model never learns from the rows that were dropped.'
    details: With 1% positives, evening the classes throws away 98% of all the training rows.
    example:
      name: resampling
      method: under
      try: Compare the bars none and under. How many rows were thrown away?
    tags: [undersampling]

  - id: undersampling-when
    question: When does undersampling suit imbalanced data?
    choices:
      - When even the rare class has plenty of rows
      - When the rare class has only a few rows
      - Always, as it improves any model
      - When the test rows are imbalanced too
    answer: When even the rare class has plenty of rows
    details: |
      Tens of thousands of rare rows is a rule of thumb. Fewer will do when the classes separate
      easily.
    example:
      name: resampling
      method: under
      data: breast_cancer
      try: Few rows go, and AUC holds. Change to hypothyroid, with fewer rare rows.
    tags: [undersampling]

  - id: oversampling
    question: Explain oversampling to a five year old.
    answer: |
      The robot has only a few dinosaurs to practise on. So you pick one with your eyes shut, show it,
      put it back, and pick again. Keep going until it has seen dinosaurs as often as other toys.
      That is oversampling. There are no new dinosaurs, just the same ones again.
    details: |
      Draw the rare class's training rows again at random, until the classes are even or nearer to
      it. Each row is put back after it is drawn, which is called drawing **with replacement**.
    code: |
      from sklearn.utils import resample

      common, rare = X_train[y_train == 0], X_train[y_train == 1]
      more = resample(rare, replace=True, n_samples=len(common), random_state=0)
    example:
      name: resampling
      method: over
      try: Switch the method between none and over. Which pile grows?
    tags: [oversampling, rare-classes, eli5]

  - id: oversampling-problem
    question: Count the training rows after oversampling.
    problem: oversampling
    tags: [oversampling]

  - id: oversampling-bootstrap
    cloze: >-
      Oversampling draws the rare rows {{c1::with replacement::with or without replacement}}, as a
      bootstrap does. It drops no row, so it suits data sets that are {{c2::small::size}}.
    details: The copies add weight, but no information, and a flexible model may just memorise them.
    example:
      name: resampling
      method: over
      try: 75 rare rows became 1,506. About how often was each one drawn?
    tags: [oversampling]

  - id: resampling-inflates
    question: 'Spot the error: "Evening out the classes by resampling always improves a model."'
    answer: |
      It often ranks no better, and both kinds **inflate the rare class's probabilities**.
    details: |
      The model learns that positives are as common as negatives, and so flags more. Lowering the
      threshold usually buys the same recall, and leaves the probabilities alone.
    example:
      name: resampling
      method: over
      try: Compare each method's mean probability with the true share. And its AUC?
    tags: [undersampling, oversampling, spot-the-error]

  - id: leakage
    question: Explain data leakage to a five year old.
    answer: |
      You hide some toys under the bed, to test the robot later. But their twins are still in the
      practice box! The robot remembers the twins and gets the test right. It looks very clever,
      until it meets a toy that is really new.
    details: |
      Something about the test rows reaches the model in training, so the test score is too good.
      Copies made by oversampling are one way for that to happen.
    example:
      name: resampling
      focus: leak
      try: This is pure noise, yet one tree looks clever. What had it seen before?
    tags: [oversampling, eli5]

  - id: resample-after-split
    question: 'Spot the error: "Oversample the rare class, then split into training and test rows."'
    answer: '**Split first**, and resample the training rows only. Otherwise copies land on both sides.'
    details: |
      A model that memorises then recognises its test rows. Even on pure noise its AUC can pass 0.9,
      where an honest test gives about 0.5. The test rows should also keep the real mix of classes.
    code: |
      from sklearn.model_selection import train_test_split
      from sklearn.utils import resample

      X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y)
      more = resample(X_train[y_train == 1], n_samples=sum(y_train == 0))
    example:
      name: resampling
      focus: leak
      try: 'Compare the AUCs, after and before. Set the method to none: no gap.'
    tags: [oversampling, spot-the-error]

  - id: report
    question: Explain a classification report to a five year old.
    answer: |
      Now the robot has three baskets: dinosaurs, birds and bears. Its school report has a line for
      each. Did the right toys go in this basket? Did it find them all? How many were there to find?
      You can see at once if it is great at bears and bad at birds.
    details: |
      A table of precision, recall, F1 and **support** (the number of actual cases) for each class.
      Each class takes its turn as the positive one, against all the others.
    code: |
      from sklearn.metrics import classification_report

      print(classification_report(y_test, y_pred))
    example:
      name: report
      focus: recall
      try: Step through the classes. Which penguin is the model worst at finding?
    tags: [report, eli5]

  - id: report-support
    question: Which column of a classification report counts the rows that actually belong to each class?
    answer: support
    accept: [the support, support column, the support column]
    details: It is the class's row total in the confusion matrix. Scores on a small support are shaky.
    example:
      name: report
      focus: support
      try: Change the tree's depth. The predictions move; does any support?
    tags: [report]

  - id: report-averages
    cloze: >-
      In a classification report, the {{c1::macro}} average counts every class equally, and the
      {{c2::weighted}} average counts each class by its support.
    details: >-
      The weighted average of the recalls is just the accuracy. A class that is never predicted has
      no precision, and counts as 0: skipping it would reward the model for ignoring that class.
    code: |
      from sklearn.metrics import f1_score

      f1_score(y_test, y_pred, average="macro")
      f1_score(y_test, y_pred, average="weighted")
    example:
      name: report
      focus: macro
      depth: 1
      try: Switch the focus to weighted, and see what changes in the working.
    tags: [report]

  - id: macro-average-problem
    question: Work out the macro average of a report.
    problem: macro-average
    tags: [report]

  - id: weighted-average-problem
    question: Work out the weighted average of a report.
    problem: weighted-average
    tags: [report]

  - id: report-rare-class
    question: A model fails on one rare class. Which average in its classification report shows that most?
    answer: macro
    accept: [macro average, macro-average, the macro average, macro avg, unweighted, unweighted average]
    details: There the rare class counts as much as any other. In the weighted one, it is drowned out.
    example:
      name: report
      data: hypothyroid
      focus: macro
      depth: 1
      try: The rare class has the poor F1. Which average comes nearer to it?
    tags: [report, rare-classes]

  - id: report-names
    question: 'Spot the error: `classification_report(y_test, y_pred, target_names=y.columns)`'
    answer: The classes are the **values** in `y`, and not its columns. Take them from `clf.classes_`.
    details: The names must be text, in the sorted order of the labels. `clf.classes_` has that order.
    code: |
      from sklearn.metrics import classification_report

      names = [str(label) for label in clf.classes_]
      print(classification_report(y_test, y_pred, target_names=names))
    example:
      name: report
      data: iris
      focus: support
      try: The lines are the values of one column, species, in sorted order.
    tags: [report, spot-the-error]

  - id: cross-validation
    question: Explain cross-validation to a five year old.
    answer: |
      Share the toys into five bags. Hide one bag, let the robot practise on the rest, and test it on
      the hidden bag. Then wipe its memory and hide a different bag. When every bag has had a turn,
      you have five marks, so one lucky test cannot fool you.
    details: |
      The rows are cut into k **folds**. A fresh model is trained on all but one and scored on that
      one, k times over. Report the mean of the scores, and how much they vary.
    code: |
      from sklearn.model_selection import cross_val_score

      scores = cross_val_score(clf, X, y, cv=5)
      scores.mean(), scores.std()
    example:
      name: cross-validation
      scoring: accuracy
      try: Step through the folds. Which was the lucky bag, and which the unlucky?
    tags: [cross-validation, eli5]

  - id: cross-validation-scoring
    question: How do you make `cross_val_score` measure a classifier's recall, and not its accuracy?
    answer: Pass `scoring="recall"`. `"precision"` and `"f1"` work in the same way.
    details: These score the class 1. For more than two classes, name an average, as in `"f1_macro"`.
    code: |
      from sklearn.model_selection import cross_val_score

      for scoring in ("precision", "recall", "f1"):
          print(scoring, cross_val_score(clf, X, y, scoring=scoring).mean())
    example:
      name: cross-validation
      scoring: recall
      try: Change the scoring to precision, then f1. Same folds, other scores.
    tags: [cross-validation]

  - id: cross-validation-problem
    question: Work out the mean score of a cross-validation.
    problem: cross-validation
    tags: [cross-validation]

  - id: cross-validation-import
    question: 'Spot the error: `from sklearn.metrics import cross_val_score`'
    answer: It is in `sklearn.model_selection`.
    details: A metric scores predictions that you have. This splits the rows and fits the models too.
    code: |
      from sklearn.model_selection import cross_val_score

      cross_val_score(clf, X, y, scoring="precision")
    example:
      name: cross-validation
      scoring: precision
      try: Add folds. Each means a new split and a new model, which no metric makes.
    tags: [cross-validation, spot-the-error]
