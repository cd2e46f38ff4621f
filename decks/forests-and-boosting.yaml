name: Forests and boosting

examples:
  guesses:
    title: Five friends guess one weight
    summary: Bias is where the guesses lie on average, and variance is their scatter.
    given:
      centre: {from: 80, to: 160, step: 5, label: Mean guess}
      scatter: {from: 0, to: 10, label: Scatter}
    start: {centre: 100, scatter: 5}
    let:
      friend: 1..5
      guess: 'centre + scatter * [1, -3, 0, 3, -1]'
      bias: centre - 120
      spread: pvariance(guess)
      error: mean((guess - 120)^2)
    charts:
      - x: {label: guess in grams, from: 50, to: 190}
        y: {label: friend, from: 1, to: 5, whole: true}
        drag: centre
        draw:
          - {guide: x = 120, label: true weight 120}
          - {points: [guess, friend], label: guess, tone: 1}
    working:
      - bias = {centre} − 120 = {bias}
      - bias² = {bias^2}
      - variance = {spread}
      - MSE = {bias^2} + {spread} = {error}
    say: The guesses are {guess}. The tyrannosaurus weighs 120 grams.
    try: Leave no bias, and as much variance as you can.
    goal: bias = 0 and scatter = 10

  averaging:
    title: The variance of a mean of trees
    summary: More trees remove only the variance that the trees do not share.
    given:
      trees: {from: 1, to: 30, label: Trees}
      alike: {from: 0, to: 1, step: 0.1, label: Correlation}
    start: {trees: 1, alike: 0.5}
    let:
      left(n): 100 * (alike + (1 - alike) / n)
      spread: left(trees)
    charts:
      - x: {label: trees, from: 1, to: 30, whole: true}
        y: {label: variance of their mean, from: 0, to: 100}
        drag: trees
        draw:
          - {curve: left(x), tone: 1}
          - {marker: [trees, spread], tone: accent}
    working:
      - 'one tree: 100'
      - 'shared: {100 * alike}'
      - 'own: {100 - 100 * alike} / {trees}'
      - 'left: {round(spread, 1)}'
    say: One tree has variance 100. The mean of {trees} has {round(spread, 1)}.
    try: Get the variance under 25.
    goal: spread < 25

  misses:
    title: Three ways to add up misses
    summary: MAE, MSE and R² for the guessed weights of five toys.
    given:
      shift: {from: -60, to: 60, step: 5, label: Add to all}
      slip: {from: 0, to: 50, step: 5, label: Miss on toy 3}
    start: {shift: 0, slip: 10}
    let:
      toy: 1..5
      grams: '[20, 40, 60, 100, 130]'
      guess: 'grams + shift + [10, -10, slip, 10, -10]'
      miss: abs(grams - guess)
      mae: mean(miss)
      mse: mean(miss^2)
      lazy: pvariance(grams)
      r2: 1 - mse / lazy
    charts:
      - x: {label: grams, from: -40, to: 200}
        y: {label: toy, from: 1, to: 5, whole: true}
        draw:
          - {guide: x = 70, label: mean 70}
          - {segments: [grams, toy, guess, toy], label: miss, tone: bad}
          - {points: [grams, toy], label: true weight, tone: 1}
          - {points: [guess, toy], label: guess, tone: 2}
    working:
      - 'misses: {miss}'
      - MAE = {sum(miss)} / 5 = {mae}
      - MSE = {sum(miss^2)} / 5 = {mse}
      - RMSE = √{mse} = {round(sqrt(mse), 1)}
    say: Always guessing the mean has MSE {lazy}, so R² = 1 − {mse} / {lazy} = {round(r2, 2)}.
    try: Make R² negative.
    goal: r2 < 0

topics:
  - id: bias-variance
    title: Steadily wrong, or unsteadily right
    needs: [decision-trees/regression]
    lesson:
      - say: >-
          Five friends each grow a tree on their own box of toys. Then each guesses the weight of
          our tyrannosaurus, which is 120 grams. They nearly agree, and they are all too light.
        example: {name: guesses, centre: 100, scatter: 2, show: [chart], controls: []}
      - say: How far their mean guess lies from the truth is the **bias**. Take it away.
        example: {controls: [centre]}
        goal: bias = 0
        why: Now they are right on average.
      - say: >-
          How far they scatter around their own mean is the **variance**. What happens to their mean
          squared miss, the **MSE**, if they scatter more?
        example: {centre: 120, controls: [scatter]}
        predict: {set: {scatter: 10}, watch: error}
        why: Right on average is not enough. You only ever get one box, and so one of these guesses.
      - say: The MSE is the bias squared, plus the variance. Get it down to 200.
        example: {scatter: 5, centre: 100, show: [chart, working], controls: [centre]}
        goal: error <= 200
        why: Even with no bias, the variance of 100 would be left.
      - say: >-
          Now for toys of every height: small ones are hollow, middling ones wood, and tall ones
          fluff. One friend's tree is a **stump**, with a single question. It cannot follow that.
        example: {name: bias-variance, depth: 1, samples: 1, show: [one], controls: []}
      - say: >-
          Ten friends' stumps are all much alike: steadily wrong. What happens to the **bias²** if
          the trees may grow to depth 8?
        example: {samples: 10, show: [trees], controls: [depth]}
        predict: {set: {depth: 8}, watch: bias2}
        why: On average they now follow the truth. But each one chases its own box's accidents.
      - say: >-
          That is the **trade-off**: depth lowers bias, and raises variance. New toys also bring
          **noise**, which nothing can predict. The bars measure all three, over 30 boxes. Find
          the depth with the least in all.
        example: {show: [trees, parts]}
        goal: depth = best_depth
        why: Shallower trees underfit, from bias. Deeper ones overfit, from variance.
      - say: >-
          With one box, how can you tell? Bias shows as a training error far above an expert's, and more
          rows will not cure it. Variance shows as a validation error far above the training error.
        example: {depth: 1, controls: []}
      - say: >-
          Now guess real sea snails' rings, or age. Here the truth is unknown, so noise counts as
          bias. What happens to the variance from depth 2 to 8?
        example: {data: abalone, depth: 2, show: [trees, parts], controls: [depth]}
        predict: {set: {depth: 8}, watch: variance}
        why: Could we keep a deep tree's low bias, and lose its variance? That is next.

  - id: bagging
    title: Many bags, one vote
    needs: [bias-variance]
    lesson:
      - say: >-
          Many trees' accidents would cancel, but we have just one box. So a friend draws from it 20
          times, putting each toy back. This bag is a **bootstrap sample**, drawn **with
          replacement**.
        example: {name: forest, view: bag, show: [bag], controls: []}
      - say: >-
          Each friend draws a different bag, and grows a tree on it. Find a bag with 9 or more toys
          left out.
        example: {controls: [tree]}
        goal: left_out >= 9
        why: Some toys come up twice or more, so others must stay behind.
      - say: >-
          One draw misses the crocodile 19 times in 20. All 20 miss it with chance (19/20)²⁰ = 36%.
          With many rows, a bag leaves out 37% of them, and holds **63%**.
        example: {show: [share]}
      - say: >-
          Averaging the bags' trees is **bagging**, and such a team is an **ensemble**. Here are
          five boxes' deep trees. What happens to the variance, if each box bags 20 trees?
        example:
          name: bias-variance
          depth: 8
          samples: 5
          bagged: 1
          show: [trees, parts]
          controls: [bagged]
        predict: {set: {bagged: 20}, watch: variance}
        why: The spikes partly cancel. Bagging lowers **variance**.
      - say: >-
          Here are bagged stumps. They all make much the same mistake, so their mean does too.
          Bagging hardly lowers **bias**. Change the depth, until bias² is less than the variance.
        example: {depth: 1, controls: [depth]}
        goal: bias2 < variance
        why: So bag deep trees, which have little bias to begin with.
      - say: >-
          For classes, the trees vote. Those that never saw the dragon are a fair test, and it
          fools most of them. The share of toys that fail this test is the **out-of-bag error**.
        example: {name: forest, view: bag, toy: dragon, show: [votes], controls: [toy]}
      - say: >-
          Last, the real tumours. What happens to the error on held-out rows, as one tree becomes
          50?
        example:
          view: vote
          toy: null
          data: breast_cancer
          max_features: 30
          trees: 1
          show: [errors]
          controls: [trees]
        predict: {set: {trees: 50}, watch: error}
        why: The out-of-bag error tells much the same story, and needs no rows to be held out.

  - id: forest
    title: A forest of different trees
    needs: [bagging]
    lesson:
      - say: >-
          A vote helps only if the voters differ. But of 100 bagged trees, most start by asking about
          tails. Trees that err together are **correlated**.
        example: {name: forest, view: features, max_features: 3, show: [first], controls: []}
      - say: >-
          So let each split see just one of the three features, drawn at random. What happens to the
          share of trees that start with the favourite?
        example: {controls: [max_features]}
        predict: {set: {max_features: 1}, watch: favourite_share}
        why: When tails are hidden, height and teeth get their turn.
      - say: >-
          That is a **random forest**: bagging, with a few features (`max_features`) drawn afresh
          for **each split**. Each row is a split: it is dealt two features, and asks about the
          better.
        example: {max_features: 2, show: [offers], controls: [tree]}
      - say: >-
          **Correlation** is 0 for unrelated trees, and 1 for copies. That share of the
          variance stays, and only the rest is divided by the number of trees. Get it under 30.
        example: {name: averaging, trees: 1, alike: 0.5, show: [chart, working], controls: [trees, alike]}
        goal: spread < 30
        why: More trees alone never get under 50. They must also be less alike.
      - say: >-
          At a toy fair, one deep tree has learnt its bag by heart, and draws a ragged border. What happens to
          the error on held-out toys, when 100 trees vote?
        example: {name: forest, trees: 1, show: [map, errors], controls: [trees]}
        predict: {set: {trees: 100}, watch: error}
        why: >-
          The border smooths out. scikit-learn's trees vote with their leaves' shares of each class.
      - say: >-
          More trees do not overfit: the error just levels off. So do not tune their number. Tune
          `max_features`, and the size of the leaves (`min_samples_leaf`).
        example: {show: [curves]}
      - say: >-
          Now the real tumours, with 30 features, of which a split sees 5. Get the error under 5%.
        example: {data: breast_cancer, trees: 1, show: [curves]}
        goal: error < 0.05
        why: The usual choice for classes is the square root of the number of features.

  - id: adaboost
    title: Trying harder on the missed toys
    needs: [forest]
    lesson:
      - say: >-
          A forest's trees never talk. In **boosting** they take turns, and each works on the
          mistakes so far. **AdaBoost** starts by giving every toy the same **weight**: how much it
          counts.
        example: {name: boosting, rounds: 0, show: [weights], controls: []}
      - say: >-
          The first stump asks about tails, and misses four toys. The crocodile is one of them. What
          happens to his weight?
        example: {controls: [rounds]}
        predict: {set: {rounds: 1}, watch: heaviest, called: His weight}
        why: The four now weigh as much as all the rest, so the next stump cannot ignore them.
      - say: >-
          The stump's error e is the weight that it missed: 4 × 5% = 0.2. Those weights are
          multiplied by (1 − e) / e, here 4. The natural logarithm (ln) of that is the stump's
          **say**: how much its answer will count.
        example: {show: [working], controls: []}
      - say: >-
          In the end the stumps vote, each with its say. The second misses more of the weight than
          the first did. What happens to the say?
        example: {show: [votes], controls: [rounds]}
        predict: {set: {rounds: 2}, watch: say, called: The say}
        why: A stump that missed half would be no better than a coin, and get no say at all.
      - say: >-
          Each stump is a **weak learner**, with high bias. Together they lower it. Add rounds until
          the vote gets at most one toy wrong.
        example: {show: [curves, mistakes]}
        goal: wrong <= 1
        why: No single stump gets fewer than four wrong.
      - say: >-
          In the toy shop, a few odd toys break the rule. AdaBoost chases them too. Add rounds until the
          **training** error is 0, and see where the validation error is by then.
        example: {data: toy_shop, rounds: 10, show: [curves]}
        goal: training_error = 0
        why: It has risen. Unlike a forest, boosting can overfit from too many trees, above all on wrong labels.
      - say: >-
          Real tumours have more to learn. What happens to the validation error, as one stump
          becomes 50?
        example: {data: breast_cancer, rounds: 1, show: [votes]}
        predict: {set: {rounds: 50}, watch: validation_error}
        why: Bagging steadies deep trees, side by side. Boosting builds on shallow ones, in turn.

  - id: gradient-boosting
    title: Fixing what is left
    needs: [adaboost]
    lesson:
      - say: >-
          Here is another way to boost. First guess the mean weight for every toy. What is left, the
          true weight minus the guess, is a toy's **residual**.
        example: {name: gradient-boosting, rounds: 0, learning_rate: 1, show: [fit], controls: []}
      - say: >-
          Grow a stump that predicts the **residuals**, and add it to the guess. What happens to the
          training MSE?
        example: {show: [fit, residuals], controls: [rounds]}
        predict: {set: {rounds: 1}, watch: training_error}
        why: Short toys went down, and tall ones up. The next stump gets what is left now.
      - say: >-
          That is **gradient boosting**. No row is reweighted: the target changes. Add stumps until
          the training error, the MSE, is under 100.
        example: {show: [fit, residuals, sentence]}
        goal: training_error < 100
        why: The guess is the mean, plus all of the stumps.
      - say: >-
          It is safer to add only a part of each tree: the **learning rate**. What happens to the
          training MSE after these three rounds, at a rate of 0.1?
        example: {rounds: 3, show: [fit, working], controls: [learning_rate]}
        predict: {set: {learning_rate: 0.1}, watch: training_error}
        why: Small steps need more trees, but they usually end up better on new rows.
      - say: >-
          It too can have too many trees, as the last ones fit noise. **Early stopping** keeps the
          round with the least validation error. Find it.
        example: {learning_rate: 0.5, rounds: 20, show: [curves], controls: [rounds]}
        goal: rounds = best_round
        why: So take a small rate, stop early, and then tune the trees' depth.
      - say: >-
          Why "gradient"? A **loss**, here squared error, scores the guesses. Each stick shows which way
          to move a guess to lower it, and how much that helps: the **negative gradient**. With another
          loss, as for classes, the trees just learn other sticks.
        example: {rounds: 2, show: [residuals], controls: []}
      - say: Here are the real sea snails. What happens to the validation MSE over 30 rounds?
        example: {data: abalone, learning_rate: 0.1, rounds: 0, show: [fit], controls: [rounds]}
        predict: {set: {rounds: 30}, watch: validation_error}
        why: Many small steps make a nearly smooth curve.
      - say: >-
          Each of these stumps tried a cut at every length. The library **LightGBM** is fast as it cuts
          only between **bins**, or ranges, of values. **XGBoost** keeps the steps few and small, by a
          **penalty** on leaves and their values. Both can give each tree just a sample of the rows.
        example: {rounds: 30, show: [fit], controls: []}

  - id: importance
    title: Which clues does it use?
    needs: [forest, decision-trees/strengths]
    lesson:
      - say: >-
          No one can read 100 trees. So which clues does a forest use? This crate of toys has three:
          how many scales, whether it has a tail, and whether it is green.
        example: {name: importance, extra: none, show: [table], controls: []}
      - say: >-
          **Impurity importance** (`feature_importances_`) is a feature's share of the Gini that the
          splits remove. What happens to that of scales, if each toy gets a random ticket number?
        example: {show: [impurity], controls: [extra]}
        predict: {set: {extra: id}, watch: impurity_importance}
        why: The ticket means nothing, but its many values let the trees fit noise.
      - say: >-
          Here is a fairer test. Take held-out toys, and **shuffle** one column among them, so that
          it tells nothing. The forest stays as it is.
        example: {extra: none, show: [table, shuffled], controls: []}
      - say: >-
          The fall in accuracy is the **permutation importance**. The ticket's is about 0. What does
          it do if we shuffle the **training** rows instead?
        example: {extra: id, rows: held-out, show: [impurity, permutation], controls: [rows]}
        predict: {set: {rows: training}, watch: extra_permutation, called: Its importance}
        why: The forest knows those toys by their tickets. So shuffle held-out rows.
      - say: >-
          Now add a copy of the scales column, a perfectly **correlated** feature. What happens to
          the permutation importance of scales?
        example: {extra: none, rows: held-out, controls: [extra]}
        predict: {set: {extra: copy}, watch: permutation_importance}
        why: Shuffle one twin, and the other still tells. So each hides the other.
      - say: >-
          Last, who lived on the real Titanic. Here too, add a column that means nothing, and yet gets
          over a fifth of the impurity importance.
        example: {data: titanic, extra: none}
        goal: extra_impurity > 0.2 and extra_permutation < 0.02
        why: >-
          Even fair importance shows only what a model leans on, and not the **cause**. Did first
          class save you, or a cabin near the boats?

  - id: regression-metrics
    title: How far off is a guess?
    needs: [forest]
    lesson:
      - say: >-
          A model guesses the weights of five toys. Each guess is 10 grams off, some up and some
          down. The mean size of the misses is the **mean absolute error**, or **MAE**.
        example: {name: misses, show: [chart], controls: []}
      - say: >-
          The MSE squares each miss first. Its root, the **RMSE**, is in grams again. Miss toy 3
          by enough to make the MSE at least five times as large.
        example: {show: [chart, working], controls: [slip]}
        goal: mse >= 500
        why: The MAE has not even doubled. Squares make one large miss count for a lot.
      - say: >-
          Is an MSE of 100 good? Lazy Bear guesses the mean, 70, for every toy, and gets 1600.
          **R²** ("R squared") is the share of his error that the model removes.
        example: {slip: 10, show: [chart, sentence], controls: []}
      - say: >-
          R² is 1 for perfect guesses, and 0 for Lazy Bear's. Shift the guesses, and make it
          negative.
        example: {controls: [shift]}
        goal: r2 < 0
        why: Despite its name, R² is no square. A model can be worse than guessing the mean.
      - say: >-
          This tree trained on short toys only. Past its last cut, it guesses the same for all.
          Trees cannot **extrapolate**, and nor can forests or boosted trees.
        example: {name: regression-tree, view: beyond, data: toy_weights, show: [steps], controls: [leaves]}
      - say: >-
          Last, the real sea snails. A tree of one leaf is Lazy Bear. Add leaves until the held-out
          R² passes 0.3.
        example: {view: scores, data: abalone, leaves: 1, show: [steps, scores], controls: [leaves]}
        goal: r2 > 0.3
        why: Length alone removes under a third of the squared error.

cards:
  - id: bias
    topic: bias-variance
    question: Explain a model's bias to a five year old.
    answer: |
      Your friends may each ask just one question before they guess a toy's weight. That is too few!
      They all guess too light for the biggest dinosaur, whichever toys they practised on. Being
      wrong the same way, again and again, is bias.
    points: [The guesses are off in the same direction, Practising on other toys does not help]
    details: |
      Train on many different samples, and average the predictions for one row. Bias is how far that
      average lies from the truth. A model that is too simple has high bias: it underfits.
    example:
      name: guesses
      scatter: 2
      show: [chart]
      controls: [centre]
      try: All five friends guess too light. Take their bias away.
      goal: bias = 0
    tags: [bias-variance, eli5]

  - id: model-variance
    topic: bias-variance
    question: Explain a model's variance to a five year old.
    answer: |
      Each friend learns their own box of toys by heart. Then you show them all the same new toy.
      One says heavy, one says light, and one says in between! When the answer depends a lot on
      which box you practised on, that is variance.
    points: [Each learns from different toys, So their guesses for the same toy differ]
    details: |
      How much the prediction for one row changes from one training sample to another. A model that
      follows the noise has high variance: it overfits.
    example:
      name: guesses
      centre: 120
      scatter: 10
      show: [chart]
      controls: [scatter]
      try: These friends are right only on average. Make them agree.
      goal: spread = 0
    tags: [bias-variance, eli5]

  - id: bias-definition
    topic: bias-variance
    question: Define the **bias** of a model.
    answer: How far its **average prediction**, over many training samples, lies from the truth.
    example:
      name: guesses
      show: [chart, working]
      controls: [centre]
      try: Find another mean guess with the same bias².
      goal: bias = 20
    tags: [bias-variance]

  - id: model-variance-definition
    topic: bias-variance
    question: Define the **variance** of a model.
    answer: How much its prediction for one row **changes from one training sample to another**.
    details: >-
      It is the predictions' mean squared distance from their own mean. The truth plays no part.
    example:
      name: guesses
      show: [chart, working]
      controls: [centre]
      try: Move all the guesses together. What does the variance do?
      reveal: Nothing. It is measured from their mean, and not from the truth.
    tags: [bias-variance]

  - id: stump-and-deep-tree
    topic: bias-variance
    cloze: >-
      A stump is steadily wrong: it has high {{c1::bias}}. A very deep tree is right on average, but
      unsteadily: it has high {{c1::variance}}.
    details: Depth lowers one and raises the other. That is the **bias-variance trade-off**.
    example:
      name: bias-variance
      depth: 1
      samples: 10
      show: [trees, parts]
      controls: [depth]
      try: Deepen the trees until variance is the larger of the two.
      goal: variance > bias2
    tags: [bias-variance]

  - id: error-parts
    topic: bias-variance
    question: A model's expected squared error on new rows is a sum of three parts. Which?
    answer: '**Bias²**, **variance** and **noise**.'
    details: >-
      Noise is what the features cannot tell, so no model removes it. The sum is exact for squared
      error, and only a guide for accuracy.
    formula: \text{MSE} = \text{bias}^2 + \text{variance} + \text{noise}
    example:
      name: bias-variance
      show: [parts]
      controls: [depth]
      try: Change the depth. Which part never moves?
      reveal: The noise. It is in the toys, and not in the model.
    tags: [bias-variance]

  - id: bias-squared-by-hand
    topic: bias-variance
    question: >-
      Four trees, grown on different boxes, guess {guesses} grams for a toy that truly weighs
      {truth}. What is their bias²?
    problem:
      given: {guesses: {count: 4, from: 30, to: 50, step: 2}, truth: {from: 30, to: 50, step: 5}}
      let: {centre: mean(guesses)}
      where: sum(guesses) % 4 = 0 and abs(centre - truth) > 1
      answer: (centre - truth)^2
      mistakes:
        - {answer: abs(centre - truth), why: That is the size of the bias. Now square it.}
        - {answer: mean((guesses - truth)^2), why: That is the MSE. Average first and then square.}
        - {answer: pvariance(guesses), why: That is the variance. Bias is measured from the truth.}
      steps:
        - The mean guess is {sum(guesses)} / 4 = {centre}
        - bias² = ({centre} − {truth})² = {answer}
    tags: [bias-variance, problem]

  - id: model-variance-by-hand
    topic: bias-variance
    question: >-
      Four trees, grown on different boxes, guess {guesses} grams for a toy that truly weighs
      {truth}. What is their variance? Divide by 4.
    problem:
      given: {guesses: {count: 4, from: 30, to: 50, step: 2}, truth: {from: 30, to: 50, step: 5}}
      let: {centre: mean(guesses), squares: sum((guesses - centre)^2)}
      where: sum(guesses) % 4 = 0 and squares > 4
      answer: squares / 4
      mistakes:
        - answer: mean((guesses - truth)^2)
          why: That is the MSE. Variance is measured from the mean guess, and not from the truth.
        - {answer: squares, why: That is the sum of the squares. Take their mean.}
        - {answer: squares / 3, why: You divided by 3.}
      steps:
        - The mean guess is {sum(guesses)} / 4 = {centre}
        - The distances from it are {guesses - centre}, and their squares add up to {squares}
        - variance = {squares} / 4 = {answer}
    tags: [bias-variance, problem]

  - id: bias-or-variance
    topic: bias-variance
    question: >-
      A tree gets {training}% of its training rows wrong, and {validation}% of the validation rows.
      An expert gets 2% wrong. What is the tree's main trouble?
    problem:
      given: {training: [1, 2, 3, 17, 18, 19], validation: {from: 20, to: 23}}
      choices: [High bias, High variance, Noise]
      answer: '"High variance" if training < 10 else "High bias"'
      mistakes:
        - {answer: '"High bias"', why: It fits its training rows well. The loss comes on new rows.}
        - {answer: '"High variance"', why: New rows add only a little. It fails on its own rows too.}
        - {answer: Noise, why: The expert shows that far better is possible.}
      steps:
        - Bias shows as training error far above the expert's. Here it is {training}% against 2%.
        - Variance shows as validation error far above that. Here it is {validation}%.
    tags: [bias-variance, problem]

  - id: more-rows-and-bias
    topic: bias-variance
    question: True or false? "A stump that underfits can be cured with more training rows."
    choices: ['True', 'False (more rows mainly lower variance)', 'False (more rows raise its bias)']
    answer: 'False (more rows mainly lower variance)'
    why:
      'True': With a million rows, a stump still has only two answers to give.
      'False (more rows raise its bias)': >-
        Its bias stays much the same. It comes from the model's shape.
    details: For bias, use a richer model or better features. For variance, use more rows or limits.
    example:
      name: bias-variance
      depth: 1
      samples: 10
      show: [trees]
      controls: []
      try: Could any two flat steps follow the true curve?
      reveal: No, however many toys you had to place them by.
    tags: [bias-variance, spot-the-error]

  - id: depth-and-variance
    topic: bias-variance
    question: The trees' depth goes from {start} to {end}. What happens to their **variance**?
    given: {start: [2, 3, 8], end: [2, 3, 8]}
    where: abs(start - end) > 1
    predict: {set: {depth: '{end}'}, watch: variance}
    why: The deeper a tree, the fewer toys are in each leaf, and the more it follows their noise.
    example:
      name: bias-variance
      depth: '{start}'
      samples: 10
      show: [trees, parts]
      controls: [depth]
    tags: [bias-variance, challenge]

  - id: trade-off-interview
    topic: bias-variance
    question: What is the bias-variance trade-off?
    answer: >-
      A simple model misses the pattern in the same way on any sample: **bias**. A flexible one
      follows its sample's noise: **variance**. Flexibility lowers the first and raises the second,
      so choose it by the error on **held-out** rows.
    points:
      - Bias is the steady error of too simple a model
      - Variance is how much the model depends on its sample
      - Flexibility trades one for the other, so choose it on held-out rows
    example:
      name: bias-variance
      depth: 8
      show: [curves]
      controls: [depth]
      try: Go to the depth where the sum is least.
      goal: depth = best_depth
    tags: [bias-variance, interview]

  - id: bagging
    topic: bagging
    question: Explain bagging to a five year old.
    answer: |
      Each friend fills a bag with lucky dips from your toy box, and learns from just those toys.
      They all learn a few silly things, but different silly things. For a new toy, everyone votes.
      The silly ideas get outvoted. That is bagging.
    points: [Each learns from their own lucky dip of toys, Voting cancels their different mistakes]
    details: |
      Short for **bootstrap aggregating**: fit a model to each of many bootstrap samples, and
      average them or let them vote. It helps most with unstable models, such as deep trees.
    code: |
      from sklearn.ensemble import BaggingClassifier

      BaggingClassifier(n_estimators=50).fit(X_train, y_train)  # of trees, by default
    example:
      name: forest
      view: bag
      show: [bag]
      controls: [tree]
      try: Look in other friends' bags. Find one with a toy drawn five times.
      goal: most_copies >= 5
    tags: [bagging, eli5]

  - id: bagging-definition
    topic: bagging
    question: What is **bagging**?
    answer: >-
      Fitting a model to each of many **bootstrap samples**, and **averaging** their predictions.
    details: For classes, they vote. Any such team of models is an **ensemble**.
    example:
      name: bias-variance
      depth: 8
      samples: 5
      bagged: 1
      show: [trees, parts]
      controls: [bagged]
      try: Average enough trees to get the variance under 150.
      goal: variance < 150
    tags: [bagging]

  - id: bag-sample
    topic: bagging
    question: How is a **bootstrap sample** drawn from n training rows?
    answer: >-
      Draw **n** rows at random, **with replacement**. Some come up several times, and some never.
    code: |
      from sklearn.utils import resample

      X_bag, y_bag = resample(X_train, y_train)
    example:
      name: forest
      view: bag
      show: [bag]
      controls: []
      try: What would 20 draws give, if no toy were put back?
      reveal: The whole box, every time. All the trees would be the same.
    tags: [bagging]

  - id: bag-share
    topic: bagging
    question: About what share of the rows appear at least once in a large bootstrap sample?
    choices: [63%, 37%, 50%, 100%]
    answer: 63%
    why:
      37%: That is the share left out.
      50%: Each draw misses a row with chance 1 − 1/n, and all n do so 37% of the time.
      100%: It has as many draws as there are rows, but many are repeats.
    formula: \text{share left out} = (1 - 1/n)^n \approx 0.37
    example:
      name: forest
      view: bag
      show: [share]
      controls: [tree]
      try: Bags vary. Find one that leaves out 45% of the toys or more.
      goal: left_out_share >= 0.45
    tags: [bagging]

  - id: left-out-by-hand
    topic: bagging
    question: >-
      A bag is filled by {n} draws, with replacement, from {n} toys. What is the chance that the
      crocodile is left out?
    problem:
      given: {n: {from: 3, to: 8}}
      let: {missed: 1 - 1 / n}
      answer: missed^n
      mistakes:
        - {answer: 1 - missed^n, why: That is the chance that it is in the bag.}
        - {answer: missed, why: That is for one draw. Every one of the draws must miss it.}
        - {answer: (1 / n)^n, why: That is the chance of drawing it every time.}
      steps:
        - One draw misses it with chance 1 − 1/{n} = {missed}
        - All {n} miss it with chance ({n - 1}/{n})^{n} = {answer}
    tags: [bagging, problem]

  - id: bagging-lowers
    topic: bagging
    question: True or false? "Bagging works by lowering the bias of its trees."
    choices: ['True', 'False (it lowers variance)', 'False (it lowers noise)']
    answer: 'False (it lowers variance)'
    why:
      'True': A mistake that every tree makes is still there in their mean.
      'False (it lowers noise)': Noise is in the data. No model removes it.
    details: So bag **deep** trees, which have little bias and much variance to lose.
    example:
      name: bias-variance
      depth: 1
      samples: 5
      bagged: 1
      show: [trees, parts]
      controls: [bagged]
      try: Bag these stumps. Does the bias² go away?
      reveal: No. It hardly moves, as every stump is too simple in the same way.
    tags: [bagging, spot-the-error]

  - id: bagging-which-way
    topic: bagging
    question: >-
      Each friend has averaged {start} deep trees, and now averages {end}. What happens to the
      **variance**?
    given: {start: [2, 3, 15, 20], end: [2, 3, 15, 20]}
    where: abs(start - end) > 10
    predict: {set: {bagged: '{end}'}, watch: variance}
    why: The more trees are in a mean, the more of their accidents cancel.
    example:
      name: bias-variance
      depth: 8
      samples: 5
      bagged: '{start}'
      show: [trees, parts]
      controls: [bagged]
    tags: [bagging, challenge]

  - id: out-of-bag
    topic: bagging
    question: Explain out-of-bag error to a five year old.
    answer: |
      Some friends never got the crocodile in their bag. To them it is a brand new toy! So ask only
      those friends what it is. Do that for every toy, and count the mistakes. You get a fair test
      without hiding any toys under the bed.
    points: [Each toy is judged only by friends who never had it, No toys need to be hidden]
    details: |
      It estimates the error on new rows at no extra cost. Like any random split, it flatters the
      model if rows come in near copies, such as several of one patient.
    code: |
      from sklearn.ensemble import BaggingClassifier

      bag = BaggingClassifier(n_estimators=50, oob_score=True).fit(X_train, y_train)
      1 - bag.oob_score_  # the out-of-bag error
    example:
      name: forest
      view: bag
      toy: crocodile
      show: [votes]
      controls: [toy]
      try: Why do the trees that never saw the crocodile do worse on it?
      reveal: The others have learnt it by heart. Only these give a fair test.
    tags: [bagging, eli5]

  - id: out-of-bag-definition
    topic: bagging
    question: Which trees predict a training row, when the **out-of-bag error** is worked out?
    choices:
      - Those whose sample left that row out
      - Those whose sample held that row
      - All of the trees
    answer: Those whose sample left that row out
    why:
      Those whose sample held that row: They have learnt it by heart, so it is no test of them.
      All of the trees: That gives the training error. Most of them have seen the row.
    details: That is about 37% of the trees, so with few trees the estimate is too gloomy.
    example:
      name: forest
      view: bag
      show: [bag]
      controls: []
      try: Which toys can test this tree fairly?
      reveal: Those that were left out of its bag.
    tags: [bagging]

  - id: bagging-side-by-side
    topic: bagging
    question: True or false? "The trees of a bagged ensemble can all be grown at the same time."
    choices: ['True', 'False (each needs the mistakes of the last)', 'False (each takes the rows left over)']
    answer: 'True'
    why:
      'False (each needs the mistakes of the last)': No tree ever looks at another.
      'False (each takes the rows left over)': Every bag is drawn from all of the rows.
    details: Each needs only its own sample, so they can be grown **in parallel** (`n_jobs`).
    example:
      name: forest
      view: bag
      show: [bag]
      controls: [tree]
      try: Step through some bags. Can a toy be in two bags running?
      reveal: Yes. Each is drawn afresh from the whole box.
    tags: [bagging, spot-the-error]

  - id: random-forest
    topic: forest
    question: Explain a random forest to a five year old.
    answer: |
      Lots of friends each sort their own bag of toys. But they would all ask about tails! So before
      each question, you hide some of the clues. Now one must look at teeth, and another at height.
      They make different mistakes, so their vote is even better.
    points:
      - Many sorters, each with their own bag, vote
      - Some clues are hidden at each question, so that they differ
    details: |
      Bagged deep trees, with a fresh random subset of the features at each split. It does well with
      little tuning, but can no longer be read like one tree.
    code: |
      from sklearn.ensemble import RandomForestClassifier

      forest = RandomForestClassifier(n_estimators=100).fit(X_train, y_train)
      forest.score(X_test, y_test)
    example:
      name: forest
      view: features
      max_features: 3
      show: [first]
      controls: [max_features]
      try: Hide clues until under half of the trees start the same way.
      goal: favourite_share < 0.5
    tags: [forest, eli5]

  - id: random-forest-definition
    topic: forest
    question: What does a **random forest** add to bagged trees?
    answer: Each **split** may choose only among a fresh **random subset of the features**.
    details: >-
      Its size is `max_features`. In scikit-learn that is the square root of their number for
      classes, and all of them for regression.
    example:
      name: forest
      view: features
      max_features: 2
      show: [offers]
      controls: [max_features]
      try: Which setting turns this forest back into plain bagging?
      reveal: All three features. Then nothing is hidden from any split.
    tags: [forest]

  - id: forest-subset-when
    topic: forest
    question: True or false? "Each tree of a random forest is given one subset of the features."
    choices: ['True', 'False (each split draws its own)', 'False (all trees share the same one)']
    answer: 'False (each split draws its own)'
    why:
      'True': The subset is drawn again at every split, so one tree may use every feature.
      'False (all trees share the same one)': >-
        That would throw features away, and leave the trees alike.
    example:
      name: forest
      view: features
      max_features: 1
      show: [offers]
      controls: [tree]
      try: Each split sees one feature. Does the whole tree use only one?
      reveal: Seldom. Every split is dealt its own.
    tags: [forest, spot-the-error]

  - id: forest-why-hide
    topic: forest
    question: Hiding features usually makes each tree of a forest worse. Why can it make the forest better?
    answer: The trees become **less correlated**, so averaging removes more of their variance.
    details: >-
      Below, each of B trees has variance v, and any two have correlation ρ. More trees shrink only
      the second term.
    formula: \text{variance of the mean} = \rho v + \frac{(1 - \rho) v}{B}
    example:
      name: averaging
      trees: 30
      alike: 0.8
      show: [chart, working]
      controls: [alike]
      try: Thirty trees have hardly helped. Get the variance under 30.
      goal: spread < 30
    tags: [forest]

  - id: forest-variance-by-hand
    topic: forest
    question: >-
      Each of {trees} trees has variance {v}, and any two have correlation {rho}. What is the
      variance of their mean?
    problem:
      given: {trees: [4, 5, 10, 20], v: [40, 100, 200], rho: [0.1, 0.2, 0.4, 0.6]}
      let: {shared: rho * v, own: (v - shared) / trees}
      answer: shared + own
      mistakes:
        - {answer: v / trees, why: That holds only for trees with no correlation.}
        - {answer: shared, why: That is the floor. It would take endless trees to reach it.}
        - {answer: shared + v / trees, why: Divide only the part that they do not share.}
      steps:
        - The shared part stays, and is {rho} × {v} = {shared}
        - The rest is averaged down, to {v - shared} / {trees} = {own}
        - variance = {shared} + {own} = {answer}
    tags: [forest, problem]

  - id: forest-vote-by-hand
    topic: forest
    question: >-
      A toy reaches a leaf in each of five trees. The shares of dinosaurs in those leaves are
      {shares}. What probability of "dinosaur" does scikit-learn's forest give?
    problem:
      given: {shares: {count: 5, from: 0, to: 1, step: 0.2}}
      answer: mean(shares)
      mistakes:
        - answer: mean(shares > 0.5)
          why: That counts one vote for each tree. scikit-learn averages the leaves' shares.
        - {answer: 1 - mean(shares), why: That is the probability of the other class.}
        - {answer: max(shares), why: That is the surest tree alone. Every tree counts the same.}
      steps:
        - The shares add up to {sum(shares)}
        - probability = {sum(shares)} / 5 = {answer}
    details: With pure leaves, this is just the share of the trees that vote "dinosaur".
    tags: [forest, problem]

  - id: forest-more-trees
    topic: forest
    question: True or false? "A random forest overfits if you give it too many trees."
    choices: ['True', 'False (its error levels off)', 'False (its error falls to 0)']
    answer: 'False (its error levels off)'
    why:
      'True': More trees only steady the same average. They cost time and memory.
      'False (its error falls to 0)': Bias, noise and the variance that the trees share all stay.
    details: A forest can still overfit noisy rows, through trees that are too deep.
    example:
      name: forest
      trees: 100
      show: [curves]
      controls: [trees]
      try: Where is most of the gain made?
      reveal: In the first few trees. After that, the error only wobbles.
    tags: [forest, spot-the-error]

  - id: forest-training-score
    topic: forest
    question: >-
      True or false? "A forest that gets every training row right may still be a good model."
    choices: ['True', 'False (it needs fewer trees)', 'False (it must be pruned first)']
    answer: 'True'
    why:
      'False (it needs fewer trees)': Fewer trees would only make it less steady.
      'False (it must be pruned first)': Averaging does the job of pruning. Judge it on other rows.
    details: >-
      Each row is in about 63% of the bags, and those deep trees outvote the rest. So the training
      score tells you next to nothing.
    example:
      name: forest
      trees: 100
      show: [errors]
      controls: []
      try: Which of these errors should you not report?
      reveal: The one on the training rows.
    tags: [forest, spot-the-error]

  - id: forest-tuning
    topic: forest
    question: A random forest has plenty of trees. Which two settings are most worth tuning?
    answer: '`max_features`, for how much the trees differ, and `min_samples_leaf` (or the depth).'
    points: [The number of features for each split, The size of the leaves or the depth]
    details: The number of trees needs no tuning. Use as many as you can afford.
    code: |
      from sklearn.ensemble import RandomForestClassifier
      from sklearn.model_selection import GridSearchCV

      grid = {"max_features": ["sqrt", 0.5], "min_samples_leaf": [1, 5]}
      search = GridSearchCV(RandomForestClassifier(n_estimators=30), grid, cv=3)
      search.fit(X_train, y_train).best_params_
    example:
      name: forest
      view: features
      max_features: 1
      show: [first]
      controls: [max_features]
      try: What would one feature a split cost, if most features were useless?
      reveal: Most splits would be wasted, so the bias would rise.
    tags: [forest]

  - id: forest-features-which-way
    topic: forest
    question: >-
      Each split saw {start} of the toys' 3 features, and now sees {end}. What happens to the share
      of trees that start with the favourite feature?
    given: {start: [1, 2, 3], end: [1, 2, 3]}
    where: start != end
    predict: {set: {max_features: '{end}'}, watch: favourite_share}
    why: The more features a split sees, the more often the best one is among them, and wins.
    example:
      name: forest
      view: features
      max_features: '{start}'
      show: [first]
      controls: [max_features]
    tags: [forest, challenge]

  - id: forest-interview
    topic: forest
    question: Why does a random forest usually beat one deep tree, and at what price?
    answer: >-
      A deep tree has low bias but high variance. **Bootstrap samples** and **random features at
      each split** make many such trees differ, so their mean has far **less variance**. It is
      slower, and can no longer be read.
    points:
      - Bootstrap samples and random features make the trees differ
      - Averaging them lowers variance
      - It is slower and harder to read
    example:
      name: forest
      trees: 1
      show: [map, errors]
      controls: [trees]
      try: Add trees until the vote is a fifth better than the average tree.
      goal: trees > 1 and error < 0.8 * tree_error
    tags: [forest, interview]

  - id: adaboost
    topic: adaboost
    question: Explain AdaBoost's weights to a five year old.
    answer: |
      Every toy wears stickers, and you win its stickers if you sort it right. After each turn, the
      toys that were missed get more stickers, and the easy ones get fewer. Now the tricky crocodile
      is worth a lot, so the next player takes great care over him.
    points: [Missed toys come to count for more, So the next sorter attends to them]
    details: |
      Adaptive Boosting grows each tree on weighted rows, and then raises the weights of those that
      it missed. At the end the trees vote, and the better ones have more say.
    code: |
      from sklearn.ensemble import AdaBoostClassifier

      AdaBoostClassifier(n_estimators=50).fit(X_train, y_train).estimator_weights_  # the says
    example:
      name: boosting
      rounds: 0
      show: [weights]
      controls: [rounds]
      try: Play on, until one toy has over a tenth of all the stickers.
      goal: heaviest > 0.1
    tags: [adaboost, eli5]

  - id: boosting-definition
    topic: adaboost
    question: What is **boosting**?
    answer: >-
      Growing models **one after another**, each to mend the mistakes of those before, and combining
      them.
    details: >-
      Each is a **weak learner**, such as a stump, that need only do a little better than chance.
    example:
      name: boosting
      show: [mistakes]
      controls: [rounds]
      try: One stump gets four toys wrong. Add stumps until their vote gets none.
      goal: wrong = 0
    tags: [adaboost]

  - id: adaboost-definition
    topic: adaboost
    cloze: >-
      After each tree, AdaBoost gives more weight to {{c1::the rows that it got wrong}}. In the
      final vote, a tree has more say if {{c2::its weighted error was low}}.
    details: >-
      Below, e is that error, for two classes. Many books halve every say, which changes no vote.
    formula: \text{say} = \ln \frac{1 - e}{e}
    example:
      name: boosting
      rounds: 3
      show: [votes]
      controls: []
      try: What say would a tree get, if it missed half of the weight?
      reveal: None. It is no better than a coin, and ln 1 = 0.
    tags: [adaboost]

  - id: say-by-hand
    topic: adaboost
    question: >-
      An AdaBoost stump misses {missed} of {toys} toys, which all have the same weight. What is its
      say, ln((1 − e) / e)?
    problem:
      given: {toys: [10, 20, 25], missed: {from: 1, to: 8}}
      let: {error: missed / toys, odds: (1 - error) / error}
      where: error < 0.45
      answer: ln(odds)
      mistakes:
        - {answer: odds, why: Now take the natural logarithm of that.}
        - {answer: -ln(odds), why: The fraction is upside down. A good stump's say is positive.}
        - {answer: log10(odds), why: That is the logarithm to base 10. Use ln.}
        - {answer: ln(odds) / 2, why: 'Many books halve it, but this formula, like scikit-learn, does not.'}
      steps:
        - e = {missed} / {toys} = {error}
        - (1 − e) / e = {toys - missed} / {missed} = {odds}
        - say = ln({toys - missed} / {missed}) = {answer}
    tags: [adaboost, problem]

  - id: reweight-by-hand
    topic: adaboost
    question: >-
      AdaBoost's first stump misses {missed} of {toys} toys. The weights are updated, and scaled to
      add up to 1. What is the weight of one missed toy?
    problem:
      given: {toys: [10, 12, 20, 25], missed: [2, 4, 5]}
      let: {odds: (toys - missed) / missed, total: 2 * (toys - missed)}
      where: 2 * missed < toys
      answer: odds / total
      mistakes:
        - {answer: odds / toys, why: The weights no longer add up to 1. Divide by their new total.}
        - {answer: 1 / total, why: That is the weight of a toy that it got right.}
        - {answer: 0.5, why: That is the weight of all the missed toys together.}
        - {answer: 1 / toys, why: That was its weight before.}
      steps:
        - Start each toy at 1. A missed one is multiplied by (1 − e) / e = {toys - missed} / {missed} = {odds}
        - The missed toys now weigh as much as the other {toys - missed}, so the total is {total}
        - weight = {odds} / {total} = {answer}
    tags: [adaboost, problem]

  - id: weighted-vote-by-hand
    topic: adaboost
    question: >-
      Two AdaBoost stumps, with says {a} and {b}, call the dragon a dinosaur. A third, with say {c},
      does not. What is the total say for "dinosaur", minus that against?
    problem:
      given: {a: {from: 0.2, to: 0.9}, b: {from: 0.2, to: 0.9}, c: {from: 0.6, to: 1.9}}
      answer: a + b - c
      mistakes:
        - {answer: 1, why: That counts heads. Each stump votes with its say.}
        - {answer: c - a - b, why: That is "against" minus "for".}
        - {answer: (a + b) / 2 - c, why: Says on the same side are added and not averaged.}
      steps:
        - The say for "dinosaur" is {a} + {b} = {a + b}
        - '{a + b} − {c} = {answer}'
    details: Above 0, the vote is "dinosaur". One good stump can outvote two poor ones.
    tags: [adaboost, problem]

  - id: adaboost-wrong-labels
    topic: adaboost
    question: True or false? "A few wrongly labelled rows can do AdaBoost great harm."
    choices: ['True', 'False (it drops rows that it keeps missing)', 'False (each row counts the same)']
    answer: 'True'
    why:
      'False (it drops rows that it keeps missing)': It does the opposite. They grow ever heavier.
      'False (each row counts the same)': Only in the first round.
    details: It cannot tell a hard row from a wrong one, so later trees chase the noise.
    example:
      name: boosting
      rounds: 5
      show: [weights]
      controls: [rounds]
      try: If the teddy bear were labelled "dinosaur", what would its bar do?
      reveal: It would grow, until the trees bent the rule to fit him.
    tags: [adaboost, spot-the-error]

  - id: boosting-lowers
    topic: adaboost
    cloze: >-
      Bagging averages deep trees, to lower {{c1::variance}}. Boosting adds up shallow ones, mainly
      to lower {{c1::bias}}.
    details: Each starts from trees that are good at one, and mends the other.
    example:
      name: boosting
      data: toy_shop
      show: [curves]
      controls: [rounds]
      try: One stump is too simple for the shop. Get its training error under 10%.
      goal: training_error < 0.1
    tags: [adaboost]

  - id: boosting-rounds-which-way
    topic: adaboost
    question: >-
      The stumps in the vote go from {start} to {end}. What happens to the number of **training**
      toys that are wrong?
    given: {start: [2, 4, 30, 40], end: [3, 5, 35, 50]}
    where: abs(start - end) > 20
    predict: {set: {rounds: '{end}'}, watch: wrong, called: The number wrong}
    why: No stump can sort these toys, but a weighted vote of enough stumps can.
    example: {name: boosting, rounds: '{start}', show: [curves], controls: [rounds]}
    tags: [adaboost, challenge]

  - id: bagging-against-boosting
    topic: adaboost
    question: How do bagging and boosting differ?
    answer: >-
      Bagging grows deep trees **independently**, on bootstrap samples, and averages them to lower
      **variance**. Boosting grows shallow trees **in turn**, each on the mistakes so far, mainly to
      lower **bias**. Too many trees can make boosting overfit, but not bagging.
    points:
      - Bagged trees are independent, and boosted ones each mend the mistakes so far
      - Bagging lowers variance, and boosting mainly bias
      - More trees can overfit in boosting only
    example:
      name: boosting
      rounds: 2
      show: [votes]
      controls: [rounds]
      try: Could the third stump have been grown before the second?
      reveal: No. It needs the weights that the second one leaves.
    tags: [adaboost, interview]

  - id: gradient-boosting
    topic: gradient-boosting
    question: Explain gradient boosting to a five year old.
    answer: |
      One friend guesses how heavy each toy is. The next friend does not start again. She just says,
      "A bit more for the tall ones, and a bit less for the short ones." The next fixes what is
      still wrong. Add up all the little fixes, and you get very close.
    points: [Each friend guesses only what is still wrong, The fixes are added up]
    details: |
      It starts from one number, the mean. Each small tree is fitted to the residuals so far, and a
      part of its answer is added to the prediction. For classes, the trees add up a score, the log
      odds, which is then turned into a probability.
    code: |
      from sklearn.ensemble import GradientBoostingClassifier

      GradientBoostingClassifier(learning_rate=0.1, max_depth=3).fit(X_train, y_train)
    example:
      name: gradient-boosting
      rounds: 0
      show: [fit]
      controls: [rounds]
      try: Start from one guess for all, and let five friends add their fixes.
      goal: rounds >= 5
    tags: [gradient-boosting, eli5]

  - id: gradient-boosting-definition
    topic: gradient-boosting
    question: In gradient boosting, what is each new tree trained to predict?
    answer: >-
      The **negative gradient** of the loss so far. For squared error, that is the **residual**: the
      true value minus the prediction.
    details: >-
      The negative gradient says which way to move each prediction to lower the loss. For two
      classes, with log loss, it is the label, 0 or 1, minus the predicted probability.
    example:
      name: gradient-boosting
      show: [residuals]
      controls: [rounds]
      try: Add rounds. What becomes of the next tree's step?
      reveal: It mostly shrinks, as there is less and less left to fix.
    tags: [gradient-boosting]

  - id: boosting-reweights
    topic: gradient-boosting
    question: True or false? "All boosting works by giving the missed rows more weight."
    choices: ['True', 'False (gradient boosting changes the targets)', 'False (gradient boosting drops easy rows)']
    answer: 'False (gradient boosting changes the targets)'
    why:
      'True': That is AdaBoost. Gradient boosting gives each tree the residuals as its target.
      'False (gradient boosting drops easy rows)': They stay, with a residual near 0.
    example:
      name: gradient-boosting
      rounds: 2
      show: [residuals]
      controls: []
      try: The next tree learns from these dots. Are they the toys' grams?
      reveal: No. They are the grams that are still missing, or too many.
    tags: [gradient-boosting, spot-the-error]

  - id: boosting-step-by-hand
    topic: gradient-boosting
    question: >-
      Gradient boosting guesses {guess} grams for each of three toys, which weigh {grams}. The next
      tree puts just these three in one leaf. At learning rate {rate}, what is their new guess?
    problem:
      given:
        guess: {from: 50, to: 90, step: 10}
        grams: {count: 3, from: 20, to: 130, step: 10}
        rate: [0.1, 0.2, 0.3]
      let: {leaf: mean(grams - guess)}
      where: sum(grams) % 3 = 0 and leaf != 0
      answer: guess + rate * leaf
      mistakes:
        - {answer: guess + leaf, why: That is a whole step. Multiply the leaf by the learning rate.}
        - {answer: guess - rate * leaf, why: A residual is the true value minus the guess.}
        - {answer: guess + rate * mean(grams), why: The leaf holds the mean residual and not the mean weight.}
        - {answer: rate * leaf, why: That is the step. Add it to the old guess.}
      steps:
        - The residuals are {grams - guess}, so the leaf says {leaf}
        - new guess = {guess} + {rate} × {leaf} = {answer}
    tags: [gradient-boosting, problem]

  - id: learning-rate
    topic: gradient-boosting
    question: You halve gradient boosting's **learning rate**. What else should change?
    choices: [About twice as many trees, About half as many trees, Trees twice as deep]
    answer: About twice as many trees
    why:
      About half as many trees: Each tree now does half as much, so it would stop far short.
      Trees twice as deep: Depth sets how many features can act together, and not the size of a step.
    details: >-
      The rate scales each tree's answer. Small steps usually do better on new rows, but take
      longer.
    formula: \text{new guess} = \text{old guess} + \text{rate} \times \text{tree}
    example:
      name: gradient-boosting
      rounds: 50
      learning_rate: 0.5
      show: [curves]
      controls: [learning_rate]
      try: Find a rate at which the best round comes after the 30th.
      goal: best_round > 30
    tags: [gradient-boosting]

  - id: boosting-more-trees
    topic: gradient-boosting
    question: True or false? "In gradient boosting, more trees never hurt."
    choices: ['True', 'False (later trees fit the noise)', 'False (the training error turns up)']
    answer: 'False (later trees fit the noise)'
    why:
      'True': That is about true of a forest. Boosting goes on fitting whatever is left, noise too.
      'False (the training error turns up)': >-
        That keeps falling. It is the validation error that turns.
    details: So use **early stopping**, and quit when the validation error has stopped falling.
    code: |
      from sklearn.ensemble import GradientBoostingClassifier

      model = GradientBoostingClassifier(n_estimators=1000, n_iter_no_change=10)
      model.fit(X_train, y_train).n_estimators_  # it holds out a tenth of the rows to judge by
    example:
      name: gradient-boosting
      rounds: 7
      show: [curves]
      controls: [rounds]
      try: Add trees until the validation error is a fifth above its best.
      goal: validation_error > 1.2 * best_error and rounds > best_round
    tags: [gradient-boosting, spot-the-error]

  - id: stop-the-boosting
    topic: gradient-boosting
    question: The learning rate is {rate}. Stop at the round that you would trust most on new toys.
    given: {rate: [0.3, 0.5, 0.7], start: [1, 20, 25]}
    goal: rounds = best_round
    why: Go by the validation error. The training error only ever falls.
    example:
      name: gradient-boosting
      learning_rate: '{rate}'
      rounds: '{start}'
      show: [curves]
      controls: [rounds]
    tags: [gradient-boosting, challenge]

  - id: xgboost
    topic: gradient-boosting
    question: What does **XGBoost** add to plain gradient boosting, to curb overfitting?
    answer: A **penalty** on each tree, for its number of leaves and for the size of their values.
    details: >-
      That is **regularisation** (`gamma` and `lambda`). It also picks splits by the loss's second
      derivative as well as its gradient, and learns which way to send missing values.
    example:
      name: gradient-boosting
      rounds: 20
      show: [residuals]
      controls: []
      try: Would this next split be made, if each leaf had a price?
      reveal: Not unless the price were tiny. It removes very little error.
    tags: [gradient-boosting]

  - id: lightgbm
    topic: gradient-boosting
    question: Why is **LightGBM** so fast on large tables?
    answer: >-
      It sorts each feature's values into a few hundred **bins**, and tries cuts only between those.
    details: >-
      XGBoost can do so too, as does scikit-learn below. LightGBM also grows **leaf-wise**,
      splitting the leaf that gains most, so its main limit is `num_leaves`.
    code: |
      from sklearn.ensemble import HistGradientBoostingClassifier

      HistGradientBoostingClassifier(max_bins=255, max_iter=20).fit(X_train, y_train)
    example:
      name: gini-split
      show: [cases]
      controls: [cut]
      try: A million different tails go into 255 bins. How many cuts are left?
      reveal: 254, in place of 999,999.
    tags: [gradient-boosting]

  - id: boosting-tuning
    topic: gradient-boosting
    question: How would you tune gradient boosting?
    answer: >-
      Take a small **learning rate**, and let **early stopping** on validation rows choose the
      number of trees. Then tune the **size of the trees**: their depth, or their leaves. If it
      still overfits, give each tree a sample of the rows or features, or raise the penalties.
    points:
      - A small learning rate, which needs more trees
      - Early stopping on validation rows
      - The depth or leaves of each tree
    example:
      name: gradient-boosting
      rounds: 50
      learning_rate: 0.3
      show: [curves]
      controls: [depth]
      try: Deepen the trees. What do the two errors do?
      reveal: Training falls to 0, and validation rises. These toys need small trees.
    tags: [gradient-boosting, interview]

  - id: forest-or-boosting
    topic: gradient-boosting
    question: When would you choose a random forest, and when gradient boosting?
    answer: >-
      A forest for a good result with **little tuning**: more trees cannot overfit, and noisy labels
      harm it less. Boosting when the last bit of **accuracy** matters, and there is time to tune it
      and stop it on validation rows.
    points: [A forest is hard to get wrong, Boosting is often more accurate but must be tuned]
    example:
      name: gradient-boosting
      rounds: 50
      learning_rate: 1
      show: [curves]
      controls: [learning_rate]
      try: What would a forest's validation curve do instead?
      reveal: Fall, and then stay level. There is no best moment to miss.
    tags: [gradient-boosting, interview]

  - id: permutation-importance
    topic: importance
    question: Explain permutation importance to a five year old.
    answer: |
      Does the robot really use tails? Pull the tails off some new toys, jumble them up, and stick
      them back on any old toy. If the robot now gets lots more wrong, it needed the tails. If it
      does just as well, it did not.
    points: [One clue is jumbled among the toys, See how much worse the guesses get]
    details: |
      The fall in a fitted model's score when one column is shuffled, averaged over several
      shuffles. It works for any model, and nothing is trained again.
    code: |
      from sklearn.inspection import permutation_importance

      permutation_importance(clf, X_test, y_test, n_repeats=5).importances_mean
    example:
      name: importance
      extra: none
      show: [table, shuffled]
      controls: []
      try: One column was jumbled. What happened to the others?
      reveal: Nothing. So any new mistakes are due to that column.
    tags: [importance, eli5]

  - id: permutation-importance-definition
    topic: importance
    question: Define a feature's **permutation importance**.
    answer: How far the model's **held-out score falls** when that feature's column is **shuffled**.
    details: It says how much the model leans on a feature, but not which way that moves the guess.
    example:
      name: importance
      extra: none
      show: [permutation]
      controls: []
      try: What would a value a little below 0 mean?
      reveal: The shuffle helped by luck. The model gains nothing from that feature.
    tags: [importance]

  - id: impurity-importance
    topic: importance
    question: What does a forest's `feature_importances_` measure?
    answer: >-
      Each feature's share of the **impurity removed** by the splits, on the **training** rows.
    details: >-
      Also called the mean decrease in impurity. It comes free with training, and adds up to 1.
    code: |
      from sklearn.ensemble import RandomForestClassifier

      RandomForestClassifier().fit(X_train, y_train).feature_importances_
    example:
      name: importance
      extra: none
      show: [impurity]
      controls: []
      try: What would the shares add up to, if every feature were useless?
      reveal: Still 100%. They do not say whether the model is any good.
    tags: [importance]

  - id: importance-id
    topic: importance
    question: A random ticket number ranks high in a forest's impurity importance. Why?
    choices:
      - Its many values give many cuts that fit noise
      - Its numbers are larger than the other features'
      - It helps to predict new rows
    answer: Its many values give many cuts that fit noise
    why:
      Its numbers are larger than the other features': Trees use only the order of the values.
      It helps to predict new rows: It is random. Shuffling it on held-out rows costs next to nothing.
    details: A yes-or-no feature has just one cut to offer.
    example:
      name: importance
      extra: id
      show: [impurity, permutation]
      controls: []
      try: Which of the two measures is not fooled by the ticket?
      reveal: Permutation, as it is taken on held-out rows.
    tags: [importance]

  - id: permutation-by-hand
    topic: importance
    question: >-
      A model's held-out accuracy is {score}. After three shuffles of the tails it is {shuffled}.
      What is the permutation importance of tails?
    problem:
      given:
        score: {from: 0.85, to: 0.95}
        shuffled: {count: 3, from: 0.61, to: 0.79}
      let: {after: mean(shuffled)}
      where: (100 * sum(shuffled)) % 3 = 0
      answer: score - after
      mistakes:
        - {answer: after, why: That is the accuracy that is left. Importance is the fall.}
        - {answer: after - score, why: Take the shuffled score from the real one.}
        - {answer: score - min(shuffled), why: That is the worst shuffle. Use the mean of all three.}
        - {answer: 1 - after, why: That is the whole error. Some of it was there before.}
      steps:
        - Shuffled, the mean accuracy is {sum(shuffled)} / 3 = {after}
        - importance = {score} − {after} = {answer}
    tags: [importance, problem]

  - id: importance-rows
    topic: importance
    question: >-
      True or false? "Shuffled on the training rows, a useless feature can look important."
    choices: ['True', 'False (shuffling is never fooled)', 'False (a forest never splits on one)']
    answer: 'True'
    why:
      'False (shuffling is never fooled)': The model used it to learn those very rows by heart.
      'False (a forest never splits on one)': >-
        Deep trees split on anything that parts their last rows.
    details: Shuffle on held-out rows to see what helps with new ones.
    example:
      name: importance
      extra: id
      rows: held-out
      show: [permutation]
      controls: [rows]
      try: Make the random ticket look important.
      goal: extra_permutation > 0.05
    tags: [importance, spot-the-error]

  - id: importance-twins
    topic: importance
    question: >-
      Two features are near copies. Why can permutation importance make both look weak, though they
      matter?
    answer: When one is shuffled, the model **still gets the same news from the other**.
    details: >-
      Shuffle such **correlated** features together, or keep one of each group. Impurity importance
      is shared out between them. Shuffling just one also makes rows that could never occur.
    example:
      name: importance
      extra: copy
      show: [impurity, permutation]
      controls: []
      try: Would it be safe to drop both of the twins?
      reveal: No. You could retrain without either one, but together they are the best clue there is.
    tags: [importance]

  - id: twin-which-way
    topic: importance
    question: >-
      We {change} the toys' table. What happens to the permutation importance of scales?
    given:
      start, end, change:
        - [none, copy, add a copy of the scales column to]
        - [copy, none, take the copy of the scales column out of]
    predict: {set: {extra: '{end}'}, watch: permutation_importance}
    why: With a copy to fall back on, the forest misses a shuffled feature less.
    example:
      name: importance
      extra: '{start}'
      show: [permutation]
      controls: [extra]
    tags: [importance, challenge]

  - id: importance-is-not-cause
    topic: importance
    question: >-
      True or false? "Scales are the model's most important feature, so they are what makes a toy a
      dinosaur."
    choices:
      - 'True'
      - 'False (importance shows only what the model uses)'
      - 'False (only permutation importance shows a cause)'
    answer: 'False (importance shows only what the model uses)'
    why:
      'True': Glue scales on a teddy bear. The guess may change, but it is still a bear.
      'False (only permutation importance shows a cause)': >-
        Shuffling changes what the model is told, and nothing in the world.
    details: >-
      A feature may predict well because it is an effect of the target, or shares a cause with it.
    example:
      name: importance
      extra: copy
      show: [impurity]
      controls: []
      try: Adding a copy cut the share of scales. Did the toys change?
      reveal: No, only the model did. Importance describes the model.
    tags: [importance, spot-the-error]

  - id: importance-interview
    topic: importance
    question: How would you find out which features a forest relies on, and what could mislead you?
    answer: >-
      By **permutation importance on held-out rows**, since impurity importance favours features
      with many values. **Correlated** features can hide each other, and neither measure shows a
      **cause**.
    points:
      - Shuffle each feature on held-out rows
      - Impurity importance favours features with many values
      - Correlated features share or hide their importance
      - Importance is not cause
    example:
      name: importance
      extra: none
      show: [impurity, permutation]
      controls: [extra]
      try: Add the column that fools one measure, but not the other.
      goal: extra_impurity > 0.2 and extra_permutation < 0.03 and permutation_importance > 0.1
    tags: [importance, interview]

  - id: mae
    topic: regression-metrics
    question: Explain mean absolute error to a five year old.
    answer: |
      Guess how heavy each toy is, and then weigh it. Take a sweet from the jar for each gram you
      missed by, too heavy or too light. Now share those sweets evenly among the toys. What each toy
      gets is your usual miss.
    points: [Too heavy and too light count alike, It is the average size of a miss]
    details: >-
      The mean size of the misses, in the target's own unit. Below, y is true and ŷ the guess.
    formula: \text{MAE} = \frac{1}{n} \sum |y - \hat{y}|
    example:
      name: misses
      show: [chart, working]
      controls: [slip]
      try: Miss toy 3 by enough to make the MAE 15.
      goal: mae = 15
    tags: [regression-metrics, eli5]

  - id: mae-or-mse
    topic: regression-metrics
    cloze: >-
      The mean size of the misses is the {{c1::MAE}}. The mean of their squares is the {{c1::MSE}},
      and its root, the {{c1::RMSE}}, is back in the target's unit.
    details: >-
      The single guess with the least MSE is the mean. That with the least MAE is the median, or
      middle value.
    code: |
      from sklearn.metrics import mean_absolute_error, mean_squared_error

      grams, guesses = [20, 40, 60], [30, 30, 100]
      mean_absolute_error(grams, guesses), mean_squared_error(grams, guesses)  # 20, 600
    example:
      name: misses
      show: [chart, working]
      controls: []
      try: The MSE is 100. What is the RMSE, and in what unit?
      reveal: 10 grams. It equals the MAE only when all misses are the same size.
    tags: [regression-metrics]

  - id: mae-by-hand
    topic: regression-metrics
    question: Four toys weigh {grams} grams, and a model guesses {guesses}. What is its MAE?
    problem:
      given: {grams: {count: 4, from: 20, to: 60, step: 5}, guesses: {count: 4, from: 20, to: 60, step: 5}}
      let: {misses: abs(grams - guesses)}
      answer: mean(misses)
      mistakes:
        - {answer: abs(mean(grams - guesses)), why: You let misses up and down cancel. Drop the signs.}
        - {answer: sum(misses), why: That is their sum. Divide by the number of toys.}
        - {answer: mean(misses^2), why: That is the MSE. Do not square.}
      steps:
        - The misses are {misses}, which add up to {sum(misses)}
        - MAE = {sum(misses)} / 4 = {answer}
    tags: [regression-metrics, problem]

  - id: mse-by-hand
    topic: regression-metrics
    question: Four toys weigh {grams} grams, and a model guesses {guesses}. What is its MSE?
    problem:
      given: {grams: {count: 4, from: 10, to: 18}, guesses: {count: 4, from: 10, to: 18}}
      let: {misses: abs(grams - guesses), squares: sum(misses^2)}
      answer: squares / 4
      mistakes:
        - {answer: squares, why: That is the SSE. Divide by the number of toys.}
        - {answer: mean(misses), why: That is the MAE. Square each miss.}
        - {answer: mean(misses)^2, why: Square each miss first and then take the mean.}
        - {answer: sqrt(squares / 4), why: That is the RMSE. Take no root.}
      steps:
        - The misses are {misses}, and their squares add up to {squares}
        - MSE = {squares} / 4 = {answer}
    tags: [regression-metrics, problem]

  - id: mse-and-outliers
    topic: regression-metrics
    question: True or false? "Two models can have the same MAE, and very different MSEs."
    choices: ['True', 'False (the MSE is the MAE squared)', 'False (they always rank models alike)']
    answer: 'True'
    why:
      'False (the MSE is the MAE squared)': >-
        Misses of 10 and 10 give an MSE of 100, but 0 and 20 give 200.
      'False (they always rank models alike)': MSE prefers many small misses to one large one.
    details: >-
      Use MSE if a large miss is far worse than two of half its size, and MAE if it is just as bad.
    example:
      name: misses
      show: [chart, working]
      controls: [slip]
      try: Let one toy make the MSE five times as large. Watch the MAE.
      goal: mse >= 500
    tags: [regression-metrics, spot-the-error]

  - id: r2
    topic: regression-metrics
    question: Explain R squared to a five year old.
    answer: |
      Lazy Bear never looks. He guesses the same middling weight for every toy. R squared says how
      much of his muddle you clear up. Get every toy just right, and you cleared up all of it. Do as
      he does, and you cleared up none. You can even do worse!
    points: [It compares you with always guessing the average, 'Perfect is all, and no better is none']
    details: >-
      The share of the squared error of always guessing the mean that the model removes. It has no
      unit, and is often called "the variance explained".
    code: |
      from sklearn.metrics import r2_score

      r2_score([20, 40, 60], [30, 40, 50])  # 0.75; the true values come first
    example:
      name: misses
      shift: 30
      show: [chart, sentence]
      controls: [shift]
      try: Every guess is too heavy. Get R² above 0.9.
      goal: r2 > 0.9
    tags: [regression-metrics, eli5]

  - id: r2-definition
    topic: regression-metrics
    question: Define R².
    answer: 1 minus the model's MSE divided by the MSE of **always guessing the mean**.
    details: That mean is of the rows being scored. 1 is perfect, and 0 is no better than the mean.
    formula: R^2 = 1 - \frac{\sum (y - \hat{y})^2}{\sum (y - \bar{y})^2}
    example:
      name: misses
      show: [chart, sentence]
      controls: [shift]
      try: Shift the guesses until they are barely better than the mean.
      goal: 0 < r2 < 0.2
    tags: [regression-metrics]

  - id: r2-by-hand
    topic: regression-metrics
    question: Three toys weigh {grams} grams, and a model guesses {guesses}. What is its R²?
    problem:
      given: {grams: {count: 3, from: 10, to: 20}, slips: {count: 3, from: -4, to: 4}}
      let:
        guesses: grams + slips
        sse: sum(slips^2)
        lazy: sum((grams - mean(grams))^2)
      where: sum(grams) % 3 = 0 and lazy >= 8 and sse > 0
      answer: 1 - sse / lazy
      mistakes:
        - {answer: sse / lazy, why: That is the share of the error that is left. Take it from 1.}
        - {answer: 1 - lazy / sse, why: The fraction is upside down. The model's error goes on top.}
        - {answer: 1 - sse / 3 / lazy, why: You divided a mean by a sum. Use two sums or two means.}
      steps:
        - The model's squared misses add up to {sse}
        - Those of always guessing the mean, {mean(grams)}, add up to {lazy}
        - R² = 1 − {sse} / {lazy} = {answer}
    tags: [regression-metrics, problem]

  - id: r2-negative
    topic: regression-metrics
    question: True or false? "R² is a square, so it cannot be negative."
    choices: ['True', 'False (a model can be worse than the mean)', 'False (it runs from −1 to 1, as a correlation does)']
    answer: 'False (a model can be worse than the mean)'
    why:
      'True': Despite its name, it is 1 minus a ratio, and that ratio can pass 1.
      'False (it runs from −1 to 1, as a correlation does)': It has no floor. An MSE ten times the mean's gives −9.
    example:
      name: misses
      show: [chart, sentence]
      controls: [shift]
      try: Push R² below −1.
      goal: r2 < -1
    tags: [regression-metrics, spot-the-error]

  - id: r2-which-way
    topic: regression-metrics
    question: The grams added to every guess go from {start} to {end}. What happens to R²?
    given: {start: [-40, -20, 0, 20, 40], end: [-50, -30, -10, 10, 30, 50]}
    predict: {set: {shift: '{end}'}, watch: r2}
    why: The guesses keep their order, but R² goes by the size of the misses.
    example: {name: misses, shift: '{start}', show: [chart, sentence], controls: [shift]}
    tags: [regression-metrics, challenge]

  - id: no-extrapolation
    topic: regression-metrics
    question: >-
      Taller toys are heavier. A forest trained on toys up to 10 cm meets one of 20 cm. What does it
      guess?
    choices:
      - The same as for a toy of 10 cm
      - About twice as much as for a toy of 10 cm
      - The mean of all its training toys
    answer: The same as for a toy of 10 cm
    why:
      About twice as much as for a toy of 10 cm: A leaf holds one number, and no slope to carry on.
      The mean of all its training toys: It passes every cut, so it lands with the tallest toys.
    details: >-
      Trees cannot **extrapolate**: past the last cut, the guess is flat. So they miss a trend that
      goes on, such as prices that rise each year.
    code: |
      from sklearn.ensemble import RandomForestRegressor

      forest = RandomForestRegressor().fit([[2], [6], [10]], [20, 60, 100])
      forest.predict([[10], [20]])  # the same number twice
    example:
      name: regression-tree
      view: beyond
      data: toy_weights
      show: [steps]
      controls: [leaves]
      try: Do more leaves help with the tall toys?
      reveal: Hardly. No leaf can guess more than the heaviest training toy.
    tags: [regression-metrics]
