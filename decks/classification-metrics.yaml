name: Classification metrics
retired: [auc-function, report-names, cross-validation-import]

examples:
  fines:
    title: The fine for a wrong probability
    summary: Log loss and the Brier score, for one toy or for a pile.
    given:
      said: {values: [0.01, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99], label: Robot says}
      share: {options: {crocodile: 0, diplodocus: 1, 7 dinosaurs in 10: 0.7}, label: Toy}
    start: {said: 0.5, share: crocodile}
    let:
      squared(p): share * (1 - p)^2 + (1 - share) * p^2
      logged(p): -share * ln(p) - (1 - share) * ln(1 - p)
      brier: squared(said)
      log_loss: logged(said)
    charts:
      - name: brier
        title: 'Brier score: {round(brier, 2)}'
        x: {label: chance of a dinosaur, from: 0, to: 1}
        y: {label: fine, from: 0, to: 1}
        drag: said
        draw:
          - {curve: squared(x), tone: 1}
          - {marker: [said, brier], label: 'robot says {said}', tone: accent}
      - name: log-loss
        title: 'Log loss: {round(log_loss, 2)}'
        x: {label: chance of a dinosaur, from: 0, to: 1}
        y: {label: fine, from: 0, to: 5}
        drag: said
        draw:
          - {curve: logged(x), where: 0.005 < x < 0.995, tone: 2}
          - {marker: [said, log_loss], label: 'robot says {said}', tone: accent}
    say: Saying {said} costs {round(brier, 2)} by the Brier score, and {round(log_loss, 2)} by log loss.
    try: Make the robot so sure, and so wrong, that its log loss passes 4.
    goal: log_loss > 4

  strips:
    title: AUC, strip by strip
    summary: The area under an ROC curve, as three trapezoids.
    given:
      strips: {from: 0, to: 3, label: Strips}
      found: {from: 0.2, to: 0.9, step: 0.1, label: Fussy TPR}
    start: {strips: 3, found: 0.6}
    let:
      fpr: '[0, 0.2, 0.6, 1]'
      tpr: '[0, found, 0.9, 1]'
      areas: '[(fpr[i + 1] - fpr[i]) * (tpr[i] + tpr[i + 1]) / 2 for i in 1..3]'
      auc: sum(areas)
      area: sum(areas[i] if i <= strips else 0 for i in 1..3)
      edge(i, at): tpr[i] + (tpr[i + 1] - tpr[i]) * (at - fpr[i]) / (fpr[i + 1] - fpr[i])
    charts:
      - x: {label: false positive rate, from: 0, to: 1}
        y: {label: true positive rate, from: 0, to: 1}
        draw:
          - {area: 'edge(1, x)', where: x <= 0.2 and strips >= 1, tone: 1}
          - {area: 'edge(2, x)', where: 0.2 <= x <= 0.6 and strips >= 2, tone: 2}
          - {area: 'edge(3, x)', where: x >= 0.6 and strips >= 3, tone: 3}
          - {segments: ['fpr[1..3]', 'tpr[1..3]', 'fpr[2..4]', 'tpr[2..4]'], tone: plain}
          - {marker: [0.2, found], label: 'fussy (0.2, {found})', tone: accent}
          - {marker: [0.6, 0.9], label: 'eager (0.6, 0.9)', tone: good}
    working:
      - 0.2 × (0 + {found}) / 2 = {areas[1]}
      - 0.4 × ({found} + 0.9) / 2 = {areas[2]}
      - 0.4 × (0.9 + 1) / 2 = {areas[3]}
      - AUC = the sum = {auc}
    say: The shaded area is {area}.
    try: Raise the fussy point until the AUC is 0.8.
    goal: auc >= 0.8

  stairs:
    title: Average precision, step by step
    summary: Three dinosaurs in a queue of ten toys, and the precision as each is found.
    given:
      baby: {from: 4, to: 10, label: Baby's place}
    start: {baby: 6}
    let:
      places: '[1, 3, baby]'
      precisions: (1..3) / places
      average_precision: mean(precisions)
    charts:
      - x: {label: recall, from: 0, to: 1}
        y: {label: precision, from: 0, to: 1}
        draw:
          - {area: '1', where: x <= 1 / 3, label: 'tyrannosaurus 1/1', tone: 1}
          - {area: 2 / 3, where: 1 / 3 < x <= 2 / 3, label: 'diplodocus 2/3', tone: 2}
          - {area: 3 / baby, where: x > 2 / 3, label: 'baby 3/{baby}', tone: 3}
    say: The area is (1/1 + 2/3 + 3/{baby}) / 3 = {round(average_precision, 2)}.
    try: Move the baby up the queue until the area passes 0.8.
    goal: average_precision > 0.8

  f-beta:
    title: F-beta, from precision to recall
    summary: Beta says how much more recall matters than precision.
    given:
      beta: {values: [0.25, 0.5, 1, 2, 3, 4], label: Beta}
      robot: {options: [eager, fussy], label: Robot}
    start: {beta: 1, robot: eager}
    let:
      precision: 0.5 if robot = eager else 1
      recall: 1 if robot = eager else 0.375
      blend(b): (1 + b^2) * precision * recall / (b^2 * precision + recall)
      mark: blend(beta)
    charts:
      - x: {label: beta, from: 0, to: 4}
        y: {label: F-beta, from: 0.3, to: 1}
        drag: beta
        draw:
          - {curve: recall, label: 'recall {recall}', dashed: true, tone: 2}
          - {curve: precision, label: 'precision {precision}', dashed: true, tone: 3}
          - {curve: blend(x), where: x <= beta, tone: 1}
          - {marker: [beta, mark], label: 'F{beta} = {round(mark, 2)}', tone: accent}
    working:
      - F = (1 + β²) × P × R / (β² × P + R)
      - = {1 + beta^2} × {precision} × {recall} / ({beta^2} × {precision} + {recall}) = {round(mark, 2)}
    say: With a precision of {precision} and a recall of {recall}, F{beta} is {round(mark, 2)}.
    try: Find a beta that gives the eager robot more than 0.8.
    goal: recall = 1 and mark > 0.8

  votes:
    title: Class weights are extra votes
    summary: Ten toys that look alike, two of them dinosaurs, vote on what the robot says.
    given:
      weight: {from: 1, to: 6, label: Dinosaur's votes}
      threshold: {from: 0.1, to: 0.9, step: 0.1, label: Threshold}
    start: {weight: 1, threshold: 0.5}
    let:
      votes: 2 * weight
      probability: votes / (votes + 8)
    charts:
      - x: {label: toy, from: 0.5, to: 10.5, whole: true}
        y: {label: votes, from: 0, to: 6, whole: true}
        draw:
          - {bars: [1..2, '[weight, weight]'], label: dinosaur, tone: 1}
          - {bars: [3..10, '[1 for toy in 3..10]'], label: other toy, tone: 2}
    say: >-
      Dinosaurs have {votes} of the {votes + 8} votes: a probability of {round(probability, 2)}. The
      robot shouts at {threshold} or more.
    try: Give the dinosaurs enough votes to make the robot shout.
    goal: probability >= threshold

  clay:
    title: SMOTE makes a toy in between
    summary: A new rare row, on the line from one to its neighbour.
    given:
      way: {from: 0, to: 1, step: 0.25, label: Part of the way}
      first: {options: {baby: 1, tyrannosaurus: 3}, label: From}
    start: {way: 0.25, first: baby}
    let:
      tails: '[4, 10, 12, 16]'
      heights: '[4, 6, 16, 14]'
      tail: tails[first] + way * (tails[first + 1] - tails[first])
      height: heights[first] + way * (heights[first + 1] - heights[first])
    charts:
      - x: {label: tail in cm, from: 0, to: 18, whole: true}
        y: {label: height in cm, from: 0, to: 20}
        draw:
          - segments: ['tails[first]', 'heights[first]', 'tails[first + 1]', 'heights[first + 1]']
            tone: muted
          - {points: ['[1, 1, 5, 7, 15, 10, 3]', '[10, 18, 19, 12, 3, 13, 7]'], label: other toy, tone: 2}
          - {points: [tails, heights], label: dinosaur, tone: 1}
          - {points: [14, 15], label: dragon, tone: 3}
          - {marker: [tail, height], label: clay dinosaur, tone: accent}
    working:
      - tail = {tails[first]} + {way} × ({tails[first + 1]} − {tails[first]}) = {tail}
      - height = {heights[first]} + {way} × ({heights[first + 1]} − {heights[first]}) = {height}
    say: The clay dinosaur has a tail of {tail} cm, and is {height} cm tall.
    try: Make a clay dinosaur that is just like the dragon.
    goal: tail = 14 and height = 15

  lucky-dip:
    title: One bootstrap sample
    summary: Twenty picks from twenty test toys, each put back.
    given:
      dip: {from: 1, to: 12, label: Lucky dip}
    start: {dip: 1}
    let:
      dips: '[randint(1, 20, 20) for each in 1..12]'
      picks: dips[dip]
      times: '[count(picks[1..i] = picks[i]) for i in 1..20]'
      right: count(picks <= 16)
      accuracy: right / 20
    charts:
      - x: {label: test toy, from: 0.5, to: 20.5, whole: true}
        y: {label: times picked, from: 1, to: 4, whole: true}
        draw:
          - {points: [picks, times], where: picks <= 16, label: robot was right, tone: 1}
          - {points: [picks, times], where: picks > 16, label: robot was wrong, tone: 2}
    say: 'The robot was right about {right} of these 20 picks: {100 * accuracy}%.'
    try: Find a dip that makes the robot look 90% accurate, or more.
    goal: accuracy >= 0.9

  duel:
    title: Is the lead just luck?
    summary: Two robots on the same test toys, and a bootstrap interval for the gap.
    given:
      toys: {values: [100, 200, 400, 1600, 6400], label: Test toys}
    start: {toys: 100}
    let:
      # Of each 100 toys, 6 are got right by the new robot alone, and 4 by the old one alone.
      differ: binomial(toys, 0.1, 1000)
      leads: 100 * (2 * binomial(differ, 0.6) - differ) / toys
      low: quantile(leads, 0.025)
      high: quantile(leads, 0.975)
      width: high - low
    charts:
      - x: {label: new robot's lead in points, from: -10.5, to: 14.5}
        y: {label: dips, whole: true}
        draw:
          - {histogram: leads, bins: 25}
          - {guide: x = 0, label: no lead}
    say: The interval for the lead runs from {round(low, 1)} to {round(high, 1)} points.
    try: Keep the lead at 2 points, and test on enough toys to trust it.
    goal: low > 0

  sticker:
    title: A feature that gives it away
    summary: Stickers that go on after the sorting, and a robot that relies on them.
    data: toys
    given:
      clue: {options: {the tail: 0, the sticker: 1}, label: The robot goes by}
      toys: {options: {in the test: 1, in real use: 0}, label: The toys are}
    let:
      tail: {column: tail_cm}
      dinosaur: {column: kind, is: dinosaur}
      label: '[1 if each else 0 for each in dinosaur]'
      stuck: label * toys
      shouts: 'stuck if clue = 1 else [1 if each >= 8 else 0 for each in tail]'
      right: count(shouts = label)
      accuracy: right / 20
    charts:
      - name: toys
        title: It shouts in the tinted part
        x: {label: tail in cm, from: 0, to: 24}
        y: {label: stickers, from: 0, to: 1, whole: true}
        draw:
          - {region: (y - 0.5 if clue = 1 else x - 7.5) > 0, tone: 1}
          - {points: [tail, 0.2 + 0.8 * stuck], where: label = 1, label: dinosaur, tone: 1}
          - {points: [tail, 0 * tail], where: label = 0, label: other toy, tone: 2}
    say: It gets {right} of the 20 toys right, or {100 * accuracy}%.
    try: Make the robot look perfect.
    goal: right = 20

  lucky-robots:
    title: The best of many guessers
    summary: Robots that toss coins, and how good the luckiest one looks.
    given:
      robots: {from: 1, to: 60, label: Robots tried}
    start: {robots: 3}
    let:
      number: 1..robots
      everyone: 5 * binomial(20, 0.5, 60)
      scores: everyone[number]
      best: max(scores)
      winner: min(number[scores = best])
    charts:
      - x: {label: robot, from: 0, to: 60, whole: true}
        y: {label: '% right in the test', from: 10, to: 90}
        drag: robots
        draw:
          - {guide: y = 50, label: on new toys}
          - {points: [number, scores], tone: muted}
          - {marker: [winner, best], label: the best, tone: bad}
    say: The best of {robots} scores {best}% in the test. On new toys, expect 50%.
    try: Try robots until one scores 70% or more.
    goal: best >= 70

  fold-mix:
    title: Rare cases in each fold
    summary: Ten dinosaurs among 100 toys, shared into five folds by luck or evenly.
    given:
      folds: {options: {by luck: 0, stratified: 1}, label: Share them}
    let:
      fold: 1..5
      lot: uniform(0, 1, 100)
      place: '[count(lot < lot[toy]) for toy in 1..10]'
      dealt: place // 20 + 1 if folds = 0 else (0..9) % 5 + 1
      held: '[count(dealt = each) for each in fold]'
      fewest: min(held)
      most: max(held)
    charts:
      - x: {label: fold, from: 0.5, to: 5.5, whole: true}
        y: {label: dinosaurs, from: 0, to: 5, whole: true}
        draw:
          - {bars: [fold, held], tone: 1}
    say: The folds hold from {fewest} to {most} of the 10 dinosaurs.
    try: Give every fold the same number of dinosaurs.
    goal: fewest = most

  tomorrow:
    title: Testing on the past or future
    summary: A robot copies the nearest day that it knows. The hidden days decide how good it looks.
    given:
      hide: {options: {scattered days: 0, the last days: 1}, label: Hide}
    let:
      day: 1..40
      sold: round(5 + day + day^2 / 32 + 4 * sin(day / 2))
      hidden: 33..40 if hide = 1 else 5 * (1..8) - 2
      known: '[each for each in day if count(hidden = each) = 0]'
      guess: '[sold[32] if hide = 1 else sold[each - 1] for each in hidden]'
      error: mean(abs(sold[hidden] - guess))
    charts:
      - x: {label: day, from: 0, to: 41, whole: true}
        y: {label: toys sold, from: 0, to: 100}
        draw:
          - {points: [known, 'sold[known]'], label: training, tone: muted}
          - {points: [hidden, guess], label: guess, tone: bad}
          - {points: [hidden, 'sold[hidden]'], label: hidden, tone: 2}
    say: Its guesses are off by {round(error, 1)} toys a day, on average.
    try: Hide the days that give an honest test of a forecast.
    goal: hide = 1

  seen-twice:
    title: One penguin on both sides
    summary: A model copies the most similar training penguin. Some test penguins are among them.
    data: penguins
    given:
      twice: {from: 0, to: 40, step: 4, label: Also in training}
    start: {twice: 0}
    let:
      bill: {column: bill_length_mm}
      flipper: {column: flipper_length_mm}
      is_male: {column: sex, is: male}
      male: '[1 if each else 0 for each in is_male]'
      row: 1..len(bill)
      tested: 8 * (1..40)
      known: row[row % 8 != 0 or row <= 8 * twice]
      bills: bill[known]
      flippers: flipper[known]
      gap(n): round(600 * (bills - bill[n])^2 + 100 * (flippers - flipper[n])^2)
      # The row's number rides in the last three digits of its gap.
      nearest: '[min(1000 * gap(n) + known) % 1000 for n in tested]'
      right: count(male[nearest] = male[tested])
      accuracy: right / 40
    charts:
      - x: {label: bill in mm, from: 30, to: 60}
        y: {label: flipper in mm, from: 170, to: 235}
        draw:
          - points: ['bill[tested]', 'flipper[tested]']
            where: male[nearest] = male[tested]
            label: guessed right
            tone: good
          - points: ['bill[tested]', 'flipper[tested]']
            where: male[nearest] != male[tested]
            label: guessed wrong
            tone: bad
    say: It gets {right} of the 40 test penguins right, or {100 * accuracy}%.
    try: Make the model look 90% accurate.
    goal: accuracy >= 0.9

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
        predict: {set: {threshold: 0.25}, watch: false_alarms, called: The false alarm count}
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
        predict: {set: {threshold: 0.75}, watch: found, called: The number found}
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

  - id: base-rates
    title: A shout in a crowd
    needs: [precision-recall]
    lesson:
      - say: >-
          A toy shop has 100 toys, and 10 are dinosaurs. The part of all cases that is positive is
          the **base rate**, or **prevalence**: here 10%.
        example: {name: base-rate, crowd: 100, show: [crowd], controls: []}
      - say: >-
          A good robot walks in. It finds 9 dinosaurs in 10: its recall. It also leaves 9 in 10 of
          the other toys alone, which is called its **specificity**.
        example: {show: [flagged]}
      - say: >-
          Yet only half of its basket is dinosaurs! In this bigger shop, we cut their base rate to
          2%, with the same robot. What happens to the precision?
        example: {crowd: 1000, show: [basket, precision], controls: [prevalence]}
        predict: {set: {prevalence: 0.02}, watch: precision}
        why: There are few dinosaurs to find, and still a crowd to be fooled by.
      - say: >-
          Back to a base rate of 10%. Which skill should the robot practise? Move **one** slider until
          the precision passes 80%.
        example: {prevalence: 0.1, show: [basket, precision], controls: [recall, specificity]}
        goal: precision > 0.8
        why: Specificity. Perfect recall adds just 10 dinosaurs, and all 90 false alarms stay.
      - say: >-
          Can you trust its "no", in the small shop? The part of the toys left behind that really are not dinosaurs is
          the **negative predictive value** (NPV). That is TN out of TN + FN: here 81 of 82.
        example: {crowd: 100, show: [flagged, npv], controls: []}
      - say: Now most of the shop is dinosaurs. What happens to the NPV?
        example: {controls: [prevalence]}
        predict: {set: {prevalence: 0.8}, watch: npv}
        why: Its few misses are now a big part of what it leaves behind.
      - say: >-
          To work these out from the three rates, imagine 1,000 toys. Split them by the base rate.
          Then split the dinosaurs by the recall, and the other toys by the specificity.
        example: {prevalence: 0.1, crowd: 1000, show: [basket, working], controls: []}
      - say: >-
          A model for real tumours has a recall of 52% and a specificity of 86%. Say that 1 in 100
          has cancer. Raise the base rate until **most** flags are right.
        example: {data: breast_cancer, prevalence: 0.01, show: [basket, precision], controls: [prevalence]}
        goal: precision > 0.5
        why: The same flag means far more in a clinic than in a crowd.

  - id: probabilities
    title: Can you believe "90% sure"?
    needs: [auc, decision-trees/overfitting]
    lesson:
      - say: >-
          This robot says how sure it is: a **probability**. Pile up the toys by what it said. Of
          the ten that it gave 70%, seven are dinosaurs. A robot that is as right as it says is
          **calibrated**.
        example: {name: calibration, show: [piles], controls: []}
      - say: >-
          Plot each pile: across is what it said, and up is the part that really are dinosaurs.
          In this **reliability diagram**, a calibrated robot is on the diagonal.
        example: {show: [diagram]}
      - say: >-
          This robot boasts. It says 99% of a pile that is 90% dinosaurs: it is **overconfident**.
          A bend above 1 boasts, and one below 1 is timid. Get it back onto the diagonal.
        example: {bend: 2, show: [diagram, piles], controls: [bend]}
        goal: gap < 0.005
        why: The piles never changed. Only what the robot says about them did.
      - say: Now we make it boast more than ever. What happens to its **AUC**?
        example: {bend: 1, show: [diagram, auc]}
        predict: {set: {bend: 5}, watch: auc}
        why: The order is the same. AUC cannot see boasting, so we need another mark.
      - say: >-
          Fine it for each toy. The truth is 1 for a dinosaur, and 0 for this crocodile. Saying 0.7
          is off by 0.7, and the fine is that squared: 0.49. The mean fine over all the toys is the
          **Brier score**.
        example: {name: fines, said: 0.7, show: [brier], controls: [said]}
      - say: >-
          **Log loss** fines −ln(p), where p is the chance that it gave to the truth. (ln is a
          calculator's natural logarithm.) Get this fine above **4**.
        example: {show: [brier, log-loss]}
        goal: log_loss > 4
        why: It gave the truth 0.01. Brier's fine stops at 1, but log loss has no limit.
      - say: >-
          Now ten toys that look alike, of which 7 are dinosaurs. What should the robot say, to pay
          the **least** on average?
        example: {share: 7 dinosaurs in 10, said: 0.99}
        goal: log_loss < 0.62
        why: 0.7, their real share. Under both fines, honesty is cheapest.
      - say: >-
          Real tumours. We swap their usual model for a decision tree, grown until every leaf is pure. What happens
          to the log loss?
        example: {name: calibration, data: breast_cancer, show: [diagram, log_loss], controls: [model]}
        predict: {set: {model: tree}, watch: log_loss}
        why: >-
          A pure leaf says only 0% or 100%, so every mistake is a boast. Its fine would be endless, if
          software did not cap it.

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
    needs: [roc, base-rates]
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
    needs: [f1, auc, base-rates, leaks]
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
        predict: {set: {method: over}, watch: different, called: The number}
        why: >-
          Drawing **with replacement** makes copies. They add nothing new, but no row is lost, which
          suits small data sets.
      - say: >-
          So far, the test toys were hidden first. Now we make the copies **before** hiding any.
          What happens to the number of test toys that the robot has seen?
        example: {show: [training, test], controls: [when]}
        predict: {set: {when: before hiding}, watch: twins, called: The number seen}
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
        predict: {set: {folds: 10}, watch: test_rows, called: The number of test rows}
        why: More folds mean smaller tests, but each model has more rows to train on. Five or ten is usual.
      - say: >-
          Any metric can be cross-validated. Accuracy is above 0.9 here. Change the scoring to one
          whose mean is **below 0.9**.
        example: {folds: 5, show: [scores, working], controls: [scoring]}
        goal: mean < 0.9
        why: In scikit-learn, that is `cross_val_score(clf, X, y, scoring="recall")`, and so on.

  - id: summaries
    title: Other marks for the robot
    needs: [screening, report]
    extra: true
    lesson:
      - say: >-
          The lazy robot says no to every toy, and gets 60% for it. Instead, give it one mark for
          the dinosaurs, its recall, and one for the other toys, its specificity.
        example:
          name: confusion-matrix
          threshold: 1
          show: [cases, accuracy, recall, specificity]
          controls: []
      - say: >-
          The mean of those two is the **balanced accuracy**. A lazy robot gets 50%, however rare
          the dinosaurs are. Get it above **75%**.
        example: {show: [cases, recall, specificity, balanced], controls: [threshold]}
        goal: balanced > 0.75
        why: Here that is (5/8 + 11/12) / 2. Each class counts the same, whatever its size.
      - say: >-
          Now the robot shouts at every toy, and F1 still gives it 0.57. The **Matthews correlation
          coefficient** (MCC) asks if its shouts go with the truth: 1 always, 0 no better than
          luck, and −1 always the opposite. Saying the same to all counts as 0.
        example: {threshold: 0, show: [cases, f1, mcc], controls: []}
      - say: >-
          MCC multiplies the two right cells, and takes away the two wrong ones multiplied. It
          divides that by the root of the four row and column totals, multiplied. Get it above **0.6**.
        example: {focus: mcc, threshold: 0.25, show: [matrix, working], controls: [threshold]}
        goal: mcc > 0.6
        why: It uses all four cells, where F1 ignores TN.
      - say: >-
          F1 cares equally for precision and recall. **F-beta** has a dial, beta (β). This eager
          robot finds every dinosaur. We turn beta from 1 to 2. What happens to its mark?
        example: {name: f-beta, show: [chart], controls: [beta]}
        predict: {set: {beta: 2}, watch: mark}
        why: A beta above 1 leans towards recall, so F2 likes an eager robot.
      - say: >-
          The fussy robot is never wrong when it shouts, but finds only 3 of the 8. Find a beta
          that gives it more than **0.7**.
        example: {robot: fussy, show: [chart, working]}
        goal: mark > 0.7
        why: A beta below 1 leans towards precision.
      - say: >-
          With three baskets, the **micro** average pools every class's TP, FP and FN first. Each of
          the 5 mistakes is one class's FP and another's FN, so micro precision, recall and F1 are
          all 15 / 20: the accuracy.
        example: {name: report, data: toy_baskets, focus: micro, show: [matrix, working], controls: []}
      - say: >-
          Real thyroid patients. Saying no to all is 95% accurate. Get the **balanced** accuracy
          above 70%, and watch the plain one.
        example:
          name: confusion-matrix
          data: hypothyroid
          show: [cases, accuracy, balanced]
          controls: [threshold]
        goal: balanced > 0.7
        why: Accuracy fell as the ill were found. The mark that you choose decides the threshold.

  - id: areas
    title: Areas by hand
    needs: [rare-classes]
    extra: true
    lesson:
      - say: >-
          This robot has just two thresholds, a fussy one and an eager one. The eager one finds more
          dinosaurs, and pays in false alarms. Straight lines join them into an ROC curve.
        example: {name: strips, strips: 0, show: [chart], controls: []}
      - say: >-
          To measure the AUC, cut it into strips, one under each line. Shade strips until the area
          passes **0.7**.
        example: {show: [chart, sentence], controls: [strips]}
        goal: area > 0.7
        why: The three strips fill all the space under the curve, so the AUC is 0.74.
      - say: >-
          A strip with a sloping top is a **trapezoid**. Its area is its width, times the mean of
          its left and right heights.
        example: {strips: 3, show: [chart, working], controls: []}
      - say: >-
          The fussy threshold now finds only 0.2 of the dinosaurs, for the same false alarms. What
          happens to the AUC?
        predict: {set: {found: 0.2}, watch: area, called: AUC}
        why: That point is the height of two strips, so both shrink.
      - say: >-
          Now the precision-recall curve. Ten toys queue by score, with dinosaurs in places 1, 3
          and 6. As each dinosaur goes into the basket, draw a flat step as high as the precision.
        example: {name: stairs, show: [chart], controls: []}
      - say: >-
          Their area, the mean height, is the **average precision** (AP). The baby drops to the end
          of the queue. What happens to the AP?
        example: {show: [chart, sentence]}
        predict: {set: {baby: 10}, watch: average_precision}
        why: Seven other toys get in before it, so its step is only 3/10 high.
      - say: >-
          On the real tumours, the dashed line is a model that guesses. We cut the prevalence from
          0.5 to 0.1. What happens to our model's AP?
        example: {name: precision-recall, prevalence: 0.5, show: [pr], controls: []}
        predict: {set: {prevalence: 0.1}, watch: average_precision}
        why: The dashed line sinks too. Guessing has an AP of about the prevalence.

  - id: imbalance
    title: Extra votes and clay dinosaurs
    needs: [rare-classes, probabilities]
    extra: true
    lesson:
      - say: >-
          These ten training toys look alike to the robot, and only two are dinosaurs. Each has one
          vote on what it should say to such a toy. So it says no, and misses both.
        example: {name: votes, show: [chart, sentence], controls: []}
      - say: Give each dinosaur more votes, until the robot **shouts**.
        example: {controls: [weight]}
        goal: probability >= threshold
        why: That is a **class weight**. It works like copying the rare rows, with no copies made.
      - say: >-
          **Balanced** weights give each class the same total. Only the ratio matters, here 4 to 1.
          scikit-learn gives each class half of the 10 rows: 5/2 to a dinosaur, and 5/8 to another toy.
        example: {weight: 4, controls: []}
      - say: >-
          But there is a price. It now says 0.5, though only 2 toys in 10 are dinosaurs, so it is not
          calibrated.
      - say: >-
          Back to one vote each, and an honest 0.2. Make the robot shout by moving only the
          **threshold**.
        example: {weight: 1, controls: [threshold]}
        goal: probability >= threshold
        why: The same decision, with no new training, and the probability is still true. Try this first.
      - say: >-
          Another way is to make new dinosaurs out of clay. Take a real one and a near neighbour,
          and pick a spot on the line between them. This is **SMOTE**.
        example: {name: clay, show: [chart], controls: []}
      - say: >-
          Every feature goes the same part of the way, which is called **interpolating**. SMOTE
          picks that part at random. Make a clay dinosaur with a tail of **7** cm.
        example: {show: [chart, working], controls: [way]}
        goal: tail = 7
        why: Halfway from the baby, at 4 cm, to the velociraptor, at 10 cm.
      - say: >-
          Now go from the tyrannosaurus to the diplodocus. Make a clay dinosaur that would
          **mislead** the robot.
        example: {first: tyrannosaurus, way: 0, show: [chart]}
        goal: tail = 14
        why: It is the dragon's twin, labelled "dinosaur". SMOTE never looks at the other class.
      - say: >-
          Real thyroid patients. Undersampling keeps only 150 of the 1,581 training rows, so
          training is cheap. What happens to the AUC?
        example: {name: resampling, method: none, show: [rows], controls: [method]}
        predict: {set: {method: under}, watch: auc}
        why: It learnt from a tenth of the rows. A lower threshold raises recall as far, and keeps the AUC.

  - id: uncertainty
    title: How sure is that number?
    needs: [auc, f1]
    extra: true
    lesson:
      - say: >-
          The robot got 16 of its 20 test toys right: 80%. Other toys would give another mark, but
          we have no others. So hold a lucky dip: pick a toy, put it back, and do that 20 times.
        example: {name: lucky-dip, show: [chart, sentence], controls: []}
      - say: >-
          Some toys come up twice, and some never. This is a **bootstrap sample**. Find a dip in
          which the robot gets **90% or more**.
        example: {controls: [dip]}
        goal: accuracy >= 0.9
        why: The robot has not changed. It only met the toys that fool it less often.
      - say: >-
          Dips work for other marks too. The robot has an AUC of 0.82. Here is its AUC in each of 500
          dips, or draws, piled into bars. Luck moves it a long way.
        example: {name: auc, focus: interval, data: toys, show: [draws], controls: []}
      - say: >-
          The two lines cut off the lowest 2.5% and the highest 2.5%. Between them is a 95% **bootstrap
          interval**: roughly, the true AUCs that could have given this test.
        example: {show: [draws, sentence]}
      - say: >-
          Real tumours. We test their model on **200** rows, and not on 50. What happens to the
          interval's width?
        example: {data: breast_cancer, rows: 50, show: [draws], controls: [rows]}
        predict: {set: {rows: 200}, watch: width}
        why: Four times the rows about halve the width. More dips would not narrow it.
      - say: >-
          Back to toys. A new robot gets 2 more of 100 right than the old one. Mark **both** on each dip,
          and pile up the new one's lead. In many dips it is behind!
        example: {name: duel, show: [chart, sentence], controls: []}
      - say: Keep that lead of 2 in 100, and add test toys until the interval **leaves out 0**.
        example: {controls: [toys]}
        goal: low > 0
        why: It took a far larger test. On a small test, a difference of two rows is noise.
      - say: >-
          Back to the tumours. How large a test pins their AUC down? Add test rows until its interval
          is under **0.15** wide.
        example: {name: auc, focus: interval, data: breast_cancer, rows: 20, show: [draws], controls: [rows]}
        goal: width < 0.15
        why: So give an interval with every mark, and do not trust its third digit.

  - id: leaks
    title: Too good to be true
    needs: [cross-validation, decision-trees/overfitting]
    lesson:
      - say: >-
          Grandma has sorted your toys, and put a sticker on each dinosaur. The robot still goes by
          tails. Let it go by whatever gets **all 20** test toys right.
        example: {name: sticker, show: [toys, sentence], controls: [clue]}
        goal: right = 20
        why: Perfect! The stickers split the toys far better than any tail.
      - say: >-
          Now the robot starts its real job, on toys that Grandma has **not sorted yet**. What
          happens to its accuracy?
        example: {clue: the sticker, controls: [toys]}
        predict: {set: {toys: in real use}, watch: accuracy}
        why: >-
          No stickers, so it finds nothing. A test that has help which real use lacks has a **leak**.
          This one came through the label, or **target**.
      - say: >-
          Here is a quieter leak. These robots only toss coins, and all take the same test. Try more
          of them, until the best scores **70%**.
        example: {name: lucky-robots, seed: 10, show: [chart, sentence], controls: [robots]}
        goal: best >= 70
        why: It is still a coin. You picked it for its luck on these very toys.
      - say: >-
          Choosing a model or its settings is **tuning**. It must never see the test. So in each turn
          here, cut the 15 training toys into folds of their own, pick the winner on those, and only
          then test it. Folds within folds are **nested**.
        example: {name: cross-validation, data: toys, folds: 4, scoring: accuracy, show: [turns], controls: []}
      - say: >-
          Getting the rows ready, as by picking the best features, is **preprocessing**. It can peek
          at the test too. A **pipeline** ties it to the model, so that each of these four turns
          picks its features again, from its own 15 training toys alone.
      - say: >-
          How should the folds be made? Shared by luck, 10 dinosaurs among 100 toys can leave a fold
          with none to find. **Stratified** folds all have the same mix. Make them.
        example: {name: fold-mix, seed: 3, show: [chart], controls: [folds]}
        goal: fewest = most
        why: They steady the scores, but they stop no leak.
      - say: >-
          A robot forecasts toy sales by copying the nearest day that it knows. **Time-ordered**
          folds hide the **last** days instead. What happens to its error?
        example: {name: tomorrow, show: [chart, sentence], controls: [hide]}
        predict: {set: {hide: the last days}, watch: error}
        why: That is the honest error. A real forecast never knows the days around it.
      - say: >-
          Real penguins. A model guesses each one's sex from the most similar training penguin. Say
          that some test penguins were recorded twice, and are in training too. (**Grouped** folds
          would keep both rows on one side.) Make it look **90%** accurate.
        example: {name: seen-twice, show: [chart, sentence], controls: [twice]}
        goal: accuracy >= 0.9
        why: It just recognises them, which is no help with a new penguin.

  - id: choosing
    title: Which number fits the job?
    needs: [f1, auc, base-rates, probabilities]
    lesson:
      - say: >-
          A **metric** is a number to judge a model by, and the job picks it. Job one is tidying up,
          where any toy in the wrong box is equally bad. Get the **accuracy** to 80%.
        example: {name: confusion-matrix, threshold: 0.25, show: [cases, accuracy], controls: [threshold]}
        goal: accuracy >= 0.8
        why: Accuracy fits when both mistakes cost the same. Always compare it with the lazy robot's.
      - say: >-
          Job two is packing for a holiday. **No dinosaur** may be left behind, and the bag has room
          for 8 other toys. Set the threshold.
        example: {threshold: 0.7, show: [cases, recall]}
        goal: recall = 1 and fp <= 8
        why: Where a miss is the harm, as with cancer, limit the false alarms and go for **recall**.
      - say: >-
          Job three is a present for a friend, who is scared of the other toys. It must hold **only
          dinosaurs**, and at least 3.
        example: {threshold: 0.25, show: [cases, precision]}
        goal: precision = 1 and tp >= 3
        why: Where a false alarm is the harm, as in a spam filter, find enough and go for **precision**.
      - say: >-
          Job four: you have time to look at just **5 toys**, so you take the 5 highest scores. Flag
          exactly those.
        example: {threshold: 0.25, show: [basket, precision]}
        goal: flagged = 5
        why: 4 of the 5 are dinosaurs. That is the **precision at k**, for k = 5. No other toy matters.
      - say: >-
          If you know each mistake's price, skip all these and add up the **total cost**. A miss goes
          from 1 sweet to 5. What happens to the cheapest threshold?
        example: {name: threshold-cost, fp_cost: 1, fn_cost: 1, show: [costs, bill], controls: [fn_cost]}
        predict: {set: {fn_cost: 5}, watch: best_threshold}
        why: The robot is the same, but dearer misses make it pay to shout sooner.
      - say: >-
          Often no one knows the prices. To find the dinosaurs and also be right about them, use
          **F1**. Unlike accuracy, it gives nothing for easy noes, which matters when positives are rare.
        example: {name: confusion-matrix, show: [basket, precision, recall, f1], controls: []}
      - say: >-
          Or your friends will each borrow the robot, and set a threshold of their own. Then only the
          order of the toys matters, so use **AUC**.
        example: {name: roc, show: [area, queue], controls: []}
      - say: >-
          Last job: you **bet** sweets by the robot's probabilities. It turns boastful, but keeps the
          toys in the same order. What happens to the log loss?
        example: {name: calibration, show: [diagram, log_loss, auc], controls: [bend]}
        predict: {set: {bend: 4}, watch: log_loss}
        why: AUC cannot see it. Where the probability itself is used, judge it by **log loss**.
      - say: >-
          Real patients, of whom 1 in 20 is ill. A clinic can call back **200 flagged** at most. Find as many
          of the ill as you can: at least 40.
        example: {name: confusion-matrix, data: hypothyroid, threshold: 0.25, show: [cases, precision, recall], controls: [threshold]}
        goal: flagged <= 200 and tp >= 40
        why: The clinic set the threshold, and 0.5 had no say. Always ask what will be done with the answer.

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
    predict: {set: {threshold: '{end}'}, watch: fn, called: FN}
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
      - 'False (that is sensitivity, the true positive rate)'
    answer: 'False (that is the false positive rate)'
    why:
      'True': That rises with false alarms. Specificity is TN / (TN + FP), and falls with them.
      'False (that is sensitivity, the true positive rate)': Sensitivity is recall, and is about the positives.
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
      - 'False (y is precision, not sensitivity)'
    answer: 'False (x is 1 − specificity)'
    why:
      'True': A very specific test lies at the left edge, where x is near 0.
      'False (y is precision, not sensitivity)': y is sensitivity, which is recall. Precision is on neither axis.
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

  - id: base-rate
    topic: base-rates
    question: Explain to a five year old why the base rate matters.
    answer: >-
      The robot hardly ever mistakes a teddy for a dinosaur. But this shop has a mountain of
      teddies, and just two dinosaurs. Hardly ever, in a whole mountain, is still lots of teddies!
      So when dinosaurs are rare, even a good robot's basket is mostly wrong.
    points:
      - There are far more other toys than dinosaurs
      - So even rare mistakes fill up the basket
    details: >-
      The base rate, or prevalence, is the share of all cases that are positive. With the same
      recall and specificity, precision falls as it falls.
    example:
      name: base-rate
      crowd: 100
      prevalence: 0.5
      show: [basket, precision]
      controls: [prevalence]
      try: Make dinosaurs so rare that most of the basket is wrong.
      goal: precision < 0.5
    tags: [base-rate, eli5]

  - id: base-rate-defined
    topic: base-rates
    question: Define the base rate, or prevalence, as you would in an exam.
    answer: The share of **all cases** that are **actually positive**.
    details: It belongs to the cases, and not to the model.
    formula: \text{prevalence} = \frac{TP + FN}{TP + FN + FP + TN}
    code: |
      (y_test == 1).mean()
    example:
      name: base-rate
      crowd: 100
      show: [crowd]
      controls: [prevalence]
      try: Make half of the shop dinosaurs.
      goal: prevalence = 0.5
    tags: [base-rate]

  - id: recall-is-not-precision
    topic: base-rates
    question: >-
      True or false? "This test finds 90% of the ill. It flagged me, so I am 90% likely to be ill."
    choices:
      - 'True'
      - 'False (that depends on the base rate and specificity too)'
      - 'False (that leaves just a 10% chance that I am really ill)'
    answer: 'False (that depends on the base rate and specificity too)'
    why:
      'True': That takes recall for precision. Recall starts from the ill, and you from the flagged.
      'False (that leaves just a 10% chance that I am really ill)': 10% is the part of the ill that it misses.
    details: With 1% ill and a specificity of 90%, only 1 flag in 12 is right.
    example:
      name: base-rate
      prevalence: 0.01
      show: [basket, precision, recall]
      controls: [prevalence]
      try: Find the base rate at which precision catches up with recall.
      goal: precision >= 0.899
    tags: [base-rate, spot-the-error]

  - id: base-rate-problem
    topic: base-rates
    question: >-
      Of a shop's toys, {rate}% are dinosaurs. The robot's recall is {recall}% and its specificity
      {specificity}%. What is its precision?
    problem:
      given: {rate: [1, 2, 5, 10, 20], recall: [60, 70, 80, 90], specificity: [80, 90, 95]}
      let:
        dinosaurs: 100 * rate
        tp: dinosaurs * recall / 100
        fp: (10000 - dinosaurs) * (100 - specificity) / 100
      answer: tp / (tp + fp)
      mistakes:
        - {answer: recall / 100, why: That is the recall. Precision starts from the flagged toys.}
        - answer: recall / (recall + 100 - specificity)
          why: That ignores the base rate, as if half of the toys were dinosaurs.
        - {answer: tp / fp, why: The basket holds the dinosaurs that were found too.}
        - answer: tp / (tp + 10000 - dinosaurs - fp)
          why: Specificity is the part left alone. The rest are the false alarms.
      steps:
        - Imagine 10,000 toys. The dinosaurs are {rate}% of them = {dinosaurs}
        - TP = {recall}% of {dinosaurs} = {tp}
        - FP = {100 - specificity}% of the other {10000 - dinosaurs} = {fp}
        - precision = {tp} / ({tp} + {fp}) = {answer}
    example:
      name: base-rate
      crowd: 10000
      prevalence: '{rate / 100}'
      recall: '{recall / 100}'
      specificity: '{specificity / 100}'
      show: [flagged, precision]
      controls: [prevalence, recall, specificity]
    tags: [base-rate, precision]

  - id: trust-the-basket
    topic: base-rates
    question: >-
      Only {rate} toys in 100 are dinosaurs. Improve the robot until **most** of its basket is right.
    given: {rate: [2, 5, 10], start: [0.7, 0.8]}
    let: {share: rate / 100}
    goal: precision > 0.5
    why: It takes specificity. The false alarms come from the crowd, and recall cannot touch them.
    example:
      name: base-rate
      crowd: 100
      prevalence: '{share}'
      specificity: '{start}'
      show: [basket, precision]
      controls: [recall, specificity]
    tags: [base-rate, specificity]

  - id: npv
    topic: base-rates
    question: Explain the negative predictive value to a five year old.
    answer: >-
      The robot has filled its basket. Now look at the toys that it **left in the box**. Can you give
      them away, without losing a dinosaur? The negative predictive value asks: what part of the
      toys left behind really are not dinosaurs?
    points:
      - It starts from the toys that the robot said no to
      - It asks what part of them really are not dinosaurs
    details: >-
      NPV is the precision of a "no". Precision itself is also called the positive predictive value.
    formula: NPV = \frac{TN}{TN + FN}
    code: |
      from sklearn.metrics import precision_score

      precision_score(y_test, y_pred, pos_label=0)
    example:
      name: confusion-matrix
      show: [basket, npv]
      controls: [threshold]
      try: Make it safe to give away every toy that is left in the box.
      goal: npv = 1
    tags: [npv, eli5]

  - id: npv-defined
    topic: base-rates
    question: The negative predictive value is TN out of what?
    choices:
      - All that are predicted negative, TN + FN
      - All that are actually negative, TN + FP
      - All the cases
    answer: All that are predicted negative, TN + FN
    why:
      All that are actually negative, TN + FP: That is the specificity.
      All the cases: It asks only about the cases that the model said no to.
    details: Like precision, it reads down a column of the matrix, and changes with the base rate.
    example:
      name: confusion-matrix
      focus: npv
      show: [matrix, working]
      controls: [threshold]
      try: Move the threshold until the NPV passes 0.85.
      goal: npv > 0.85
    tags: [npv]

  - id: npv-problem
    topic: base-rates
    question: >-
      Of 1,000 toys, {dinosaurs} are dinosaurs. The robot's recall is {recall}% and its specificity
      {specificity}%. What is its negative predictive value?
    problem:
      given: {dinosaurs: [200, 300, 400, 600], recall: [50, 60, 70, 80], specificity: [75, 85, 90]}
      let:
        fn: dinosaurs * (100 - recall) / 100
        tn: (1000 - dinosaurs) * specificity / 100
      answer: tn / (tn + fn)
      mistakes:
        - {answer: specificity / 100, why: That is the specificity. NPV starts from the robot's no.}
        - {answer: fn / (tn + fn), why: That is the part of its noes that are wrong.}
        - answer: (dinosaurs - fn) / (1000 - tn - fn)
          why: That is the precision, which is about its yes.
      steps:
        - TN = {specificity}% of the {1000 - dinosaurs} other toys = {tn}
        - FN = {100 - recall}% of the {dinosaurs} dinosaurs = {fn}
        - NPV = {tn} / ({tn} + {fn}) = {answer}
    tags: [npv, base-rate]

  - id: npv-when-rare
    topic: base-rates
    question: True or false? "When positives are very rare, even a useless model has a high NPV."
    choices:
      - 'True'
      - 'False (only a high recall gives that)'
      - 'False (NPV falls as they get rarer)'
    answer: 'True'
    why:
      'True': Nearly every case is negative, so nearly every "no" is right.
      'False (only a high recall gives that)': Miss all of 1 in 100, and the NPV is still 99%.
      'False (NPV falls as they get rarer)': That is precision. NPV goes the other way.
    example:
      name: base-rate
      crowd: 100
      prevalence: 0.5
      recall: 0.5
      specificity: 0.5
      show: [flagged, npv]
      controls: [prevalence]
      try: This robot tosses a coin. Get its NPV above 95%.
      goal: npv > 0.95
    tags: [npv, spot-the-error]

  - id: precision-fell-in-use
    topic: base-rates
    question: >-
      A model had 90% precision on a test that was half fraud. In real use, most of its alarms are
      false. What is the likely cause, and what should have been done?
    answer: >-
      Real fraud is far **rarer**. Recall and specificity can stay the same, while false alarms from
      the honest crowd swamp the few true ones. Test at the **real base rate**.
    points:
      - The real base rate is far lower
      - False alarms from the many negatives then swamp the true ones
      - Measure precision at the real base rate
    example:
      name: base-rate
      prevalence: 0.5
      show: [precision, recall, specificity, working]
      controls: [prevalence]
      try: This is that test. Lower the base rate until precision is under 10%.
      goal: precision < 0.1
    tags: [base-rate, interview]

  - id: calibration
    topic: probabilities
    question: Explain calibration to a five year old.
    answer: >-
      Sometimes the robot says, "I am nine out of ten sure that this is a dinosaur!" Put all of those
      toys in a pile, and count. If nine out of every ten really are dinosaurs, you can believe it.
      If only six are, the robot is a show-off.
    points:
      - The robot says how sure it is
      - It should be right just that often
    details: >-
      A model is calibrated if, of the cases that it gives probability p, a share p are positive.
    code: |
      from sklearn.calibration import CalibratedClassifierCV

      # Learns, on held-out rows, how to bend the scores back.
      CalibratedClassifierCV(clf, method="sigmoid").fit(X_train, y_train).predict_proba(X_test)
    example:
      name: calibration
      bend: 3
      show: [piles]
      controls: [bend]
      try: This robot shows off. Make what it says match each pile.
      goal: gap < 0.005
    tags: [calibration, eli5]

  - id: calibration-defined
    topic: probabilities
    question: Define a calibrated model, as you would in an exam.
    answer: Of the cases that it gives **probability p**, a **share p** really are positive.
    details: It is about piles of cases. No single case can show that a 70% was wrong.
    example:
      name: calibration
      bend: 0.5
      show: [piles]
      controls: [bend]
      try: This robot is never as sure as it should be. Calibrate it.
      goal: gap < 0.005
    tags: [calibration]

  - id: reliability-diagram
    topic: probabilities
    question: What does a reliability diagram plot, and where does a calibrated model lie?
    answer: >-
      For cases grouped by probability, the **share that are positive** (y) against the **mean
      probability** given (x). A calibrated model lies on the **diagonal**.
    points:
      - The real share of positives against the predicted probability
      - Calibrated is on the diagonal
    details: Under the diagonal, the probabilities are too high. Above it, they are too low.
    code: |
      from sklearn.calibration import calibration_curve

      really, said = calibration_curve(y_test, clf.predict_proba(X_test)[:, 1], n_bins=5)
    example:
      name: calibration
      show: [diagram]
      controls: [bend]
      try: Make the robot timid, with a bend under 1. What do the points do?
      reveal: They crowd towards 50% across, and keep their heights. The line gets steeper.
    tags: [calibration]

  - id: straighten-the-diagram
    topic: probabilities
    question: Bend this robot's scores until it is **calibrated**.
    given: {start: [0.2, 0.33, 0.5, 2, 3, 5]}
    goal: gap < 0.005
    why: On the diagonal, each pile holds just the share of dinosaurs that the robot said.
    example: {name: calibration, bend: '{start}', show: [diagram], controls: [bend]}
    tags: [calibration]

  - id: brier
    topic: probabilities
    question: Explain the Brier score to a five year old.
    answer: >-
      The robot stands on a path, with "dinosaur" at one end and "no dinosaur" at the other. The
      surer it is, the nearer that end it stands. Then you show the answer, and it pays sweets for
      how far away it was. Twice as far costs four times the sweets. Paying little is good.
    points:
      - It pays for how far it was from the true answer
      - Paying less is better
    details: >-
      The mean squared gap between the probability, p, and the label, y, which is 0 or 1. It runs
      from 0 to 1, and always saying 0.5 gets 0.25.
    formula: \text{Brier} = \text{mean of } (p - y)^2
    code: |
      from sklearn.metrics import brier_score_loss

      brier_score_loss(y_test, clf.predict_proba(X_test)[:, 1])
    example:
      name: fines
      share: diplodocus
      said: 0.2
      show: [brier]
      controls: [said]
      try: This toy is a dinosaur. Get the robot's fine under 0.05.
      goal: brier < 0.05
    tags: [brier, eli5]

  - id: brier-problem
    topic: probabilities
    question: >-
      The robot's probabilities of "dinosaur" are {a} for the diplodocus, {b} for the baby dinosaur,
      and {c} for the crocodile. What is its Brier score?
    problem:
      given: {a: [0.7, 0.8, 0.9], b: [0.2, 0.3, 0.4, 0.6], c: [0.3, 0.4, 0.6, 0.7, 0.8]}
      let: {total: (1 - a)^2 + (1 - b)^2 + c^2}
      answer: total / 3
      mistakes:
        - {answer: total, why: That is the sum. Take the mean.}
        - {answer: (2 - a - b + c) / 3, why: Square each gap first.}
        - answer: ((1 - a)^2 + (1 - b)^2 + (1 - c)^2) / 3
          why: The crocodile is no dinosaur, so its gap is from 0.
      steps:
        - The truths are 1, 1 and 0, so the gaps are {1 - a}, {1 - b} and {c}
        - sum of squares = {(1 - a)^2} + {(1 - b)^2} + {c^2} = {total}
        - Brier score = {total} / 3 = {answer}
    tags: [brier]

  - id: log-loss
    topic: probabilities
    question: Explain log loss to a five year old.
    answer: >-
      After each guess, the robot pays sweets for how surprised it is. It said "Probably a dinosaur,"
      and it is one? Hardly any. It said "Not sure"? A few. It said "A dinosaur, I am really, really
      sure!" and it is the crocodile? A whole mountain of sweets!
    points:
      - It pays for being surprised by the answer
      - Being very sure and wrong costs hugely
    details: >-
      The mean of −ln(p), where p is the probability given to the true class. Lower is better: 0 is
      perfect, and always saying 0.5 gets 0.693. It is also called cross-entropy.
    formula: \text{log loss} = \text{mean of } (-\ln p)
    code: |
      from sklearn.metrics import log_loss

      log_loss(y_test, clf.predict_proba(X_test))
    example:
      name: fines
      show: [log-loss]
      controls: [said]
      try: It is the crocodile. Make the robot pay more than 4 sweets.
      goal: log_loss > 4
    tags: [log-loss, eli5]

  - id: fines-defined
    topic: probabilities
    cloze: >-
      The Brier score is the mean {{c1::squared gap between probability and label}}. Log loss is the
      mean of {{c2::−ln(the probability given to the true class)}}.
    details: For both, lower is better, and saying the true probability is cheapest on average.
    example:
      name: fines
      said: 0.9
      show: [brier, log-loss]
      controls: [said]
      try: Go from 0.9 to 0.99 for the crocodile. Which fine doubles?
      reveal: Log loss, from 2.3 to 4.61. The Brier score goes only from 0.81 to 0.98.
    tags: [log-loss, brier]

  - id: log-loss-problem
    topic: probabilities
    question: >-
      The robot's probabilities of "dinosaur" are {a} for the diplodocus and {b} for the crocodile.
      What is its log loss? You may type a calculation, with `ln`.
    problem:
      given: {a: [0.6, 0.7, 0.8, 0.9], b: [0.2, 0.3, 0.7, 0.8, 0.9]}
      let: {first: -ln(a), second: -ln(1 - b)}
      answer: (first + second) / 2
      mistakes:
        - answer: (first - ln(b)) / 2
          why: The crocodile is no dinosaur. The robot gave that truth 1 − {b}.
        - {answer: first + second, why: That is the sum. Take the mean.}
        - {answer: -(first + second) / 2, why: The minus sign is lost. A fine is never negative.}
        - {answer: (first + second) / 2 / ln(10), why: 'That uses logarithms to base 10. Use ln.'}
        - {answer: (first + second) / 2 / ln(2), why: 'That uses logarithms to base 2. Use ln.'}
      steps:
        - the diplodocus's fine = −ln({a}) = {first}
        - the crocodile's fine = −ln(1 − {b}) = {second}
        - log loss = ({first} + {second}) / 2 = {answer}
    tags: [log-loss]

  - id: auc-is-not-calibration
    topic: probabilities
    question: True or false? "My model's AUC is high, so its probabilities can be believed."
    choices:
      - 'True'
      - 'False (AUC sees only their order)'
      - 'False (it needs a high accuracy too)'
    answer: 'False (AUC sees only their order)'
    why:
      'True': Divide every probability by ten. They are now far too low, and the AUC is the same.
      'False (it needs a high accuracy too)': Accuracy sees only which side of the threshold they are on.
    details: Any rescaling that keeps the order leaves the AUC alone. Log loss and the Brier score notice.
    example:
      name: calibration
      show: [diagram, auc, log_loss]
      controls: [bend]
      try: Push the log loss above 1, and watch the AUC.
      goal: log_loss > 1
    tags: [calibration, auc, spot-the-error]

  - id: pure-leaves-boast
    topic: probabilities
    question: True or false? "A tree grown until its leaves are pure is usually overconfident."
    choices:
      - 'True'
      - 'False (a pure leaf is never wrong)'
      - 'False (it is too timid)'
    answer: 'True'
    why:
      'True': It says 0% or 100% for every new case, and is sometimes wrong.
      'False (a pure leaf is never wrong)': It is pure on the training rows, which may be just one.
      'False (it is too timid)': Its probability is the leaf's share of positives, so all or nothing.
    details: Bigger leaves give gentler probabilities.
    code: |
      from sklearn.tree import DecisionTreeClassifier

      DecisionTreeClassifier().fit(X_train, y_train).predict_proba(X_test)  # only 0s and 1s
    example:
      name: calibration
      data: breast_cancer
      model: tree
      show: [diagram, log_loss]
      controls: [model]
      try: Why does the tree have only two points?
      reveal: It says only 0% or 100%, and neither pile is as pure as it says.
    tags: [calibration, spot-the-error]

  - id: checking-probabilities
    topic: probabilities
    question: A doctor will tell patients your model's probabilities. How do you check that they are good?
    answer: >-
      On **held-out** rows, draw a **reliability diagram**, and measure **log loss** or the **Brier
      score**. AUC will not do, as it judges only the order.
    points:
      - A reliability diagram, on held-out rows
      - Log loss or the Brier score
      - AUC judges only the order
    details: Calibration alone is not enough. Giving everyone the same, average risk is calibrated too.
    example:
      name: calibration
      data: breast_cancer
      bend: 4
      show: [diagram, log_loss]
      controls: [bend]
      try: These probabilities are too bold. Bend them to the lowest log loss.
      goal: bend = best_bend
    tags: [calibration, interview]

  - id: mending-probabilities
    topic: probabilities
    question: Your model puts the cases in a good order, but is overconfident. How do you mend it?
    answer: >-
      **Recalibrate** it: learn a rising curve that bends its scores to the true shares. Learn that on
      **held-out** rows, since on its training rows the boasts look true.
    points:
      - Bend the scores, keeping their order
      - Learn the bend on rows that the model did not train on
    details: >-
      **Platt scaling** fits an S-shaped curve, and needs few rows. **Isotonic regression** fits any
      rising staircase, and needs many.
    example:
      name: calibration
      data: breast_cancer
      bend: 5
      show: [diagram, auc, log_loss]
      controls: [bend]
      try: Mend these probabilities. What does that do for the AUC?
      reveal: Nothing. The order is the same, and only the log loss falls.
    tags: [calibration, interview]

  - id: sensitivity-trade-off
    topic: screening
    question: You **lower** a test's threshold. What happens to its sensitivity and its specificity?
    choices:
      - Sensitivity rises, and specificity falls
      - Specificity rises, and sensitivity falls
      - Both rise
    answer: Sensitivity rises, and specificity falls
    why:
      Specificity rises, and sensitivity falls: That is a higher threshold, which flags fewer.
      Both rise: More is flagged in both classes. Only a better test lifts both.
    details: Either may also stay level for a while. The ROC curve draws this trade at every threshold.
    example:
      name: roc
      threshold: 0.8
      show: [curve, recall, specificity]
      controls: [threshold]
      try: Find every dinosaur, and see what it costs in specificity.
      goal: recall = 1
    tags: [specificity, recall, threshold]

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
      - 'False (a good model needs an accuracy of at least 99%)'
    answer: 'False (it depends on how rare the classes are)'
    why:
      'True': If 99% of the cases are negative, always saying no scores 99%.
      'False (a good model needs an accuracy of at least 99%)': >-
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
      - 'False (only oversampling always does, as it keeps every row and adds more of them)'
    answer: 'False (it inflates the rare class''s probabilities, and may rank no better)'
    why:
      'True': It flags more, so recall rises, but it often ranks the cases no better.
      'False (only oversampling always does, as it keeps every row and adds more of them)': >-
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

  - id: balanced-accuracy
    topic: summaries
    question: Explain balanced accuracy to a five year old.
    answer: >-
      Give the robot two marks: one for how it does on the dinosaurs, and one for how it does on the
      other toys. Its prize is halfway between the two. The little pile counts as much as the big
      pile, so saying no to everything wins only half a prize.
    points:
      - Each kind of toy gets its own mark
      - The marks count the same, however big the piles
    details: >-
      The mean of the classes' recalls. With two classes, guessing gets 0.5 at any prevalence.
    formula: \text{balanced accuracy} = \frac{\text{recall} + \text{specificity}}{2}
    code: |
      from sklearn.metrics import balanced_accuracy_score

      balanced_accuracy_score(y_test, y_pred)
    example:
      name: confusion-matrix
      threshold: 1
      show: [cases, recall, specificity, balanced]
      controls: [threshold]
      try: The lazy robot has half a prize. Win it more than 70%.
      goal: balanced > 0.7
    tags: [balanced-accuracy, eli5]

  - id: balanced-accuracy-defined
    topic: summaries
    question: Define balanced accuracy, as you would in an exam.
    answer: >-
      The **mean of the classes' recalls**. With two classes, that is the mean of recall and
      specificity.
    example:
      name: confusion-matrix
      data: hypothyroid
      threshold: 1
      show: [cases, accuracy, balanced]
      controls: [threshold]
      try: Nobody is flagged. Why are the two marks so far apart?
      reveal: Accuracy follows the many healthy patients. The other is the mean of 0% and 100%.
    tags: [balanced-accuracy]

  - id: balanced-accuracy-problem
    topic: summaries
    question: >-
      The robot finds {tp} of the {positives} dinosaurs, and leaves {tn} of the {negatives} other
      toys alone. What is its balanced accuracy?
    problem:
      given:
        positives: [10, 20]
        tp: {from: 2, to: 9}
        negatives: [100, 200]
        specificity: [0.75, 0.8, 0.85, 0.9, 0.95]
      let: {tn: specificity * negatives, recall: tp / positives}
      answer: (recall + specificity) / 2
      mistakes:
        - answer: (tp + tn) / (positives + negatives)
          why: That is plain accuracy, which the bigger class decides.
        - answer: (recall + tp / (tp + negatives - tn)) / 2
          why: That uses precision. The second mark is the specificity.
        - {answer: (recall + 1 - specificity) / 2, why: That uses the FPR in place of the specificity.}
      steps:
        - recall = {tp} / {positives} = {recall}
        - specificity = {tn} / {negatives} = {specificity}
        - balanced accuracy = ({recall} + {specificity}) / 2 = {answer}
    tags: [balanced-accuracy]

  - id: mcc
    topic: summaries
    question: Explain the Matthews correlation coefficient to a five year old.
    answer: >-
      Shut your eyes, and listen to the robot. Do its shouts help you tell what it is holding? If
      it shouts for every dinosaur and nothing else, top marks! If it shouts just as often for
      teddies, you learn nothing: zero. If it gets things backwards, it goes below zero.
    points:
      - It asks how well the shouts go with the real dinosaurs
      - Zero means that the shouts tell you nothing
    details: >-
      MCC is the correlation between predictions and labels, from −1 to 1. It uses all four cells,
      and counts as 0 for a model that always says the same.
    formula: MCC = \frac{TP \times TN - FP \times FN}{\sqrt{(TP+FP)(TP+FN)(TN+FP)(TN+FN)}}
    code: |
      from sklearn.metrics import matthews_corrcoef

      matthews_corrcoef(y_test, y_pred)
    example:
      name: confusion-matrix
      threshold: 0
      show: [piles, mcc]
      controls: [threshold]
      try: It shouts at everything, which tells you nothing. Get above 0.5.
      goal: mcc > 0.5
    tags: [mcc, eli5]

  - id: mcc-defined
    topic: summaries
    question: What does the MCC measure, and how does it differ from F1?
    answer: >-
      The **correlation** of predictions with labels: 1 is perfect, 0 chance and −1 the opposite.
      Unlike F1 it uses **TN** too, so it is the same whichever class is called positive.
    points:
      - A correlation, from −1 to 1, with 0 for chance
      - It uses all four cells, where F1 ignores TN
    example:
      name: confusion-matrix
      data: breast_cancer
      threshold: 0
      show: [matrix, f1, mcc]
      controls: [threshold]
      try: Every tumour is flagged. Which mark sees that this is useless?
      reveal: The MCC, which is 0. F1 is still above 0.5.
    tags: [mcc, interview]

  - id: mcc-problem
    topic: summaries
    question: The robot has TP = {tp}, FP = {fp}, FN = {fn} and TN = {tn}. What is its MCC?
    problem:
      given:
        tp, fp, fn, tn:
          - [4, 1, 2, 3]
          - [3, 2, 1, 4]
          - [6, 4, 2, 8]
          - [8, 2, 2, 13]
          - [7, 3, 3, 17]
          - [4, 1, 1, 9]
          - [2, 3, 3, 2]
          - [6, 2, 2, 10]
      let:
        top: tp * tn - fp * fn
        totals: (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
      answer: top / sqrt(totals)
      mistakes:
        - {answer: top / totals, why: Take the square root of the totals' product.}
        - {answer: (tp * tn + fp * fn) / sqrt(totals), why: The mistakes' product is taken away.}
        - {answer: 2 * tp / (2 * tp + fp + fn), why: 'That is F1, which ignores TN.'}
      steps:
        - TP × TN − FP × FN = {tp} × {tn} − {fp} × {fn} = {top}
        - the four totals' product = {tp + fp} × {tp + fn} × {tn + fp} × {tn + fn} = {totals}
        - MCC = {top} / √{totals} = {answer}
    tags: [mcc]

  - id: f-beta
    topic: summaries
    question: Explain the F-beta score to a five year old.
    answer: >-
      The robot gets one mark for two jobs: finding all the dinosaurs, and keeping other toys out of
      the basket. You have a dial that says which job you care about more. Turn it up, and finding
      counts most. Turn it down, and a tidy basket counts most.
    points:
      - One mark for both jobs
      - A dial says which job counts for more
    details: >-
      A weighted harmonic mean of precision, P, and recall, R. A β above 1 favours recall, one below
      1 favours precision, and 1 gives F1.
    formula: F_\beta = \frac{(1 + \beta^2) P R}{\beta^2 P + R}
    code: |
      from sklearn.metrics import fbeta_score

      fbeta_score(y_test, y_pred, beta=2)
    example:
      name: f-beta
      show: [chart]
      controls: [beta]
      try: This robot is great at finding. Turn the dial until its mark passes 0.9.
      goal: mark > 0.9
    tags: [f-beta, eli5]

  - id: f-beta-defined
    topic: summaries
    question: Define F-beta, as you would in an exam.
    answer: >-
      A **weighted harmonic mean** of precision and recall. The larger β is, the more it follows
      **recall**.
    formula: F_\beta = \frac{(1 + \beta^2) P R}{\beta^2 P + R}
    example:
      name: f-beta
      beta: 4
      show: [chart, working]
      controls: [beta]
      try: Find the beta at which this is the plain F1.
      goal: beta = 1
    tags: [f-beta]

  - id: f2-favours-recall
    topic: summaries
    question: True or false? "F2 counts precision for more than recall."
    choices:
      - 'True'
      - 'False (it counts recall for more)'
      - 'False (it is just twice as large as F1)'
    answer: 'False (it counts recall for more)'
    why:
      'True': β² stands beside P in the formula, but that pulls the mark towards R.
      'False (it is just twice as large as F1)': Every F-beta lies between the precision and the recall.
    details: F-beta is the harmonic mean of the two, with recall weighted β² times as much.
    example:
      name: f-beta
      robot: fussy
      beta: 2
      show: [chart]
      controls: [beta]
      try: A precision of 1, and yet a poor F2. Which beta would suit this robot?
      goal: mark > 0.7
    tags: [f-beta, spot-the-error]

  - id: predict-f-beta
    topic: summaries
    question: >-
      The robot is **{kind}**, and beta goes from {start} to {end}. What happens to its F-beta mark?
    given: {kind: [eager, fussy], start: [0.5, 1, 2], end: [0.25, 0.5, 2, 4]}
    where: start != end
    predict: {set: {beta: '{end}'}, watch: mark}
    why: A higher beta moves the mark towards the recall, and a lower one towards the precision.
    example: {name: f-beta, robot: '{kind}', beta: '{start}', show: [chart], controls: [beta]}
    tags: [f-beta]

  - id: f-beta-problem
    topic: summaries
    question: The robot's precision is {p} and its recall {r}. What is its F-beta, with β = {beta}?
    problem:
      given: {p: [0.2, 0.4, 0.5, 0.8, 1], r: [0.2, 0.4, 0.5, 0.8, 1], beta: [0.5, 2]}
      where: abs(p - r) > 0.25
      let: {top: (1 + beta^2) * p * r, bottom: beta^2 * p + r}
      answer: top / bottom
      mistakes:
        - {answer: top / (p + beta^2 * r), why: That swaps them. β² goes with the precision.}
        - {answer: (1 + beta) * p * r / (beta * p + r), why: β is squared.}
        - {answer: 2 * p * r / (p + r), why: 'That is F1, where β is 1.'}
      steps:
        - (1 + β²) × P × R = {1 + beta^2} × {p} × {r} = {top}
        - β² × P + R = {beta^2} × {p} + {r} = {bottom}
        - F-beta = {top} / {bottom} = {answer}
    tags: [f-beta]

  - id: micro-is-accuracy
    topic: summaries
    question: True or false? "When each row has one label, the micro average of F1 is the accuracy."
    choices:
      - 'True'
      - 'False (that is the macro average)'
      - 'False (only if the classes are of one size)'
    answer: 'True'
    why:
      'True': Each mistake is one class's FP and another's FN, so the pooled counts are equal.
      'False (that is the macro average)': That is the mean of the classes' own F1s.
      'False (only if the classes are of one size)': Pooling counts every row once, in any class.
    details: >-
      A **micro** average adds up TP, FP and FN over all the classes, and then uses the formula
      once. So it hides a rare class just as accuracy does.
    code: |
      from sklearn.metrics import accuracy_score, f1_score

      f1_score(y_test, y_pred, average="micro"), accuracy_score(y_test, y_pred)
    example:
      name: report
      data: toy_baskets
      show: [matrix]
      controls: []
      try: Three birds are called dinosaurs. Whose FP are they, and whose FN?
      reveal: The dinosaurs' false positives, and the birds' false negatives.
    tags: [report, spot-the-error]

  - id: micro-average-problem
    topic: summaries
    question: >-
      The bears' basket holds {a} bears among {na} toys, the birds' {b} birds among {nb}, and the
      dinosaurs' {c} dinosaurs among {nc}. What is the micro average of precision?
    problem:
      given:
        a: {from: 2, to: 5}
        na: [5, 6, 8]
        b: [2, 3]
        nb: [5, 6, 8]
        c: {from: 9, to: 12}
        nc: [12, 15]
      let: {right: a + b + c, flagged: na + nb + nc}
      answer: right / flagged
      mistakes:
        - answer: (a / na + b / nb + c / nc) / 3
          why: That is the macro average. Pool the counts first, and divide once.
        - {answer: 1 - right / flagged, why: That is the share that is in a wrong basket.}
      steps:
        - pooled TP = {a} + {b} + {c} = {right}
        - pooled TP + FP = {na} + {nb} + {nc} = {flagged}
        - micro precision = {right} / {flagged} = {answer}
    tags: [report]

  - id: trapezoids
    topic: areas
    question: Explain to a five year old how to measure the area under the robot's ROC curve.
    answer: >-
      The robot's path looks like a hill. Slice the hill from top to bottom wherever it bends, like
      a loaf. Each slice has a slanting top. Snip off its high corner to fill the low one, and you
      have a plain block, which is easy to measure. Add up the blocks.
    points:
      - Cut it into slices where it bends
      - Measure each by its middle height, and add them up
    details: >-
      The **trapezoid rule**. Between two neighbouring points, the area is the step in FPR times the
      mean of the two TPRs. With a point for every threshold, the sum is exactly the AUC.
    formula: \text{strip} = (x_2 - x_1) \times \frac{y_1 + y_2}{2}
    code: |
      from sklearn.metrics import auc, roc_curve

      fpr, tpr, thresholds = roc_curve(y_test, clf.predict_proba(X_test)[:, 1])
      auc(fpr, tpr)  # by trapezoids
    example:
      name: strips
      strips: 0
      show: [chart, sentence]
      controls: [strips]
      try: Shade every slice of the hill.
      goal: strips = 3
    tags: [auc, eli5]

  - id: trapezoids-defined
    topic: areas
    question: What is the area under an ROC curve between two neighbouring points?
    answer: The **step in FPR**, times the **mean of the two TPRs**.
    details: That is a trapezoid. The AUC is the sum of them all, from (0, 0) to (1, 1).
    example:
      name: strips
      show: [chart, working]
      controls: [found]
      try: Move the fussy point. Which strip never changes?
      reveal: The last one. A strip depends only on the two points at its ends.
    tags: [auc]

  - id: trapezoids-problem
    topic: areas
    question: >-
      An ROC curve runs straight from (0, 0) to ({x1}, {y1}), on to ({x2}, {y2}), and then to
      (1, 1). What is its AUC?
    problem:
      given:
        x1: [0.1, 0.2, 0.3]
        y1: [0.4, 0.5, 0.6, 0.7]
        x2: [0.4, 0.5, 0.6]
        y2: [0.8, 0.9]
      let:
        first: x1 * y1 / 2
        second: (x2 - x1) * (y1 + y2) / 2
        third: (1 - x2) * (y2 + 1) / 2
      answer: first + second + third
      mistakes:
        - answer: x1 * y1 + (x2 - x1) * y2 + (1 - x2)
          why: That takes each strip's right height. Take the mean of its two heights.
        - answer: (x2 - x1) * y1 + (1 - x2) * y2
          why: That takes each strip's left height. Take the mean of its two heights.
        - {answer: first + second, why: 'That leaves out the last strip, which ends at (1, 1).'}
      steps:
        - first strip = {x1} × (0 + {y1}) / 2 = {first}
        - second strip = {x2 - x1} × ({y1} + {y2}) / 2 = {second}
        - third strip = {1 - x2} × ({y2} + 1) / 2 = {third}
        - AUC = {first} + {second} + {third} = {answer}
    tags: [auc]

  - id: average-precision
    topic: areas
    question: Explain average precision to a five year old.
    answer: >-
      The robot fills its basket one toy at a time, best guess first. Each time a real dinosaur goes
      in, peek inside and give a mark: what part of the basket is dinosaurs? When all are found,
      even out those marks into one. Crocodiles that push in early spoil it most.
    points:
      - The basket gets a mark each time a dinosaur goes in
      - Those marks are evened out into one
    details: >-
      The area under the steps of the precision-recall curve: each gain in recall, R, times the
      precision there, P. Like AUC it judges only the order, but it cares most about the top.
    formula: AP = \sum_n (R_n - R_{n-1}) P_n
    code: |
      from sklearn.metrics import average_precision_score

      average_precision_score(y_test, clf.predict_proba(X_test)[:, 1])
    example:
      name: stairs
      baby: 10
      show: [chart, sentence]
      controls: [baby]
      try: The baby is last in the queue. Move it up until the mark passes 0.75.
      goal: average_precision > 0.75
    tags: [average-precision, eli5]

  - id: average-precision-defined
    topic: areas
    question: What is average precision, and what does guessing score?
    answer: >-
      The **area under the steps** of the precision-recall curve: the mean of the precisions at
      which the positives are found. Guessing scores about the **prevalence**.
    points:
      - The area under the precision-recall curve's steps
      - Guessing scores about the prevalence
    details: It uses flat steps, and not trapezoids. Precision does not run straight between points.
    example:
      name: precision-recall
      data: toys
      prevalence: 0.4
      show: [pr, queue]
      controls: [threshold]
      try: Move the threshold. Does the average precision change?
      reveal: No. It sums up every threshold, as the AUC does.
    tags: [average-precision, interview]

  - id: average-precision-problem
    topic: areas
    question: >-
      Ten toys are ranked by score, highest first. The only dinosaurs are in places {a}, {b} and
      {c}. What is the average precision?
    problem:
      given: {a: [1, 2], b: [2, 3, 4, 5], c: [4, 5, 6, 8, 10]}
      where: a < b < c
      let: {first: 1 / a, second: 2 / b, third: 3 / c}
      answer: (first + second + third) / 3
      mistakes:
        - {answer: third, why: That is only the last precision. Take the mean of all three.}
        - answer: (1 / a + 1 / b + 1 / c) / 3
          why: The dinosaurs found earlier are still in the basket, so count them too.
        - {answer: (first + second + third) / 10, why: 'Divide by the 3 dinosaurs, not by all the toys.'}
      steps:
        - precision at the first = 1 / {a} = {first}
        - precision at the second = 2 / {b} = {second}
        - precision at the third = 3 / {c} = {third}
        - AP = ({first} + {second} + {third}) / 3 = {answer}
    tags: [average-precision]

  - id: average-precision-chance
    topic: areas
    question: >-
      True or false? "With 1% positives, an average precision of 0.3 is worse than guessing."
    choices:
      - 'True'
      - 'False (guessing gets about 0.01)'
      - 'False (guessing gets about 0.25)'
    answer: 'False (guessing gets about 0.01)'
    why:
      'True': 0.5 is chance for the AUC. For average precision, chance is the prevalence.
      'False (guessing gets about 0.25)': A basket filled at random is 1% positive, however full.
    details: So 0.3 is thirty times chance. Always quote the prevalence beside an average precision.
    example:
      name: precision-recall
      prevalence: 0.5
      show: [pr]
      controls: [prevalence]
      try: Take this good model's AP under 0.5, without changing the model.
      goal: average_precision < 0.5
    tags: [average-precision, spot-the-error]

  - id: predict-average-precision
    topic: areas
    question: >-
      The baby dinosaur moves from place {start} in the queue to place {end}. What happens to the
      **average precision**?
    given: {start: {from: 4, to: 10}, end: {from: 4, to: 10}}
    where: start != end
    predict: {set: {baby: '{end}'}, watch: average_precision}
    why: The more other toys stand before a dinosaur, the lower the precision when it is found.
    example: {name: stairs, baby: '{start}', show: [chart, sentence], controls: [baby]}
    tags: [average-precision]

  - id: class-weights
    topic: imbalance
    question: Explain class weights to a five year old.
    answer: >-
      The robot practises on heaps of toys, and hardly any are dinosaurs, so it learns to say no.
      So you change the rules. A mistake about a teddy loses it one sticker, but a mistake about a
      dinosaur loses it four. Now it pays attention to the dinosaurs.
    points:
      - Mistakes on the rare toys count for more
      - That happens while it practises
    details: >-
      In training, each row counts as many times as its class's weight. "Balanced" weights give
      every class the same total.
    formula: \text{weight} = \frac{\text{all rows}}{\text{classes} \times \text{rows of this class}}
    code: |
      from sklearn.linear_model import LogisticRegression

      LogisticRegression(class_weight="balanced").fit(X_train, y_train)
    example:
      name: votes
      show: [chart, sentence]
      controls: [weight]
      try: Make the two dinosaurs count as much as all the other toys together.
      goal: probability = 0.5
    tags: [class-weights, rare-classes, eli5]

  - id: class-weights-defined
    topic: imbalance
    question: What does `class_weight="balanced"` do?
    choices:
      - In training, it makes each class's rows add up to the same weight
      - It drops rows until the classes are the same size
      - It moves the threshold after training
    answer: In training, it makes each class's rows add up to the same weight
    why:
      It drops rows until the classes are the same size: That is undersampling. Weights keep every row.
      It moves the threshold after training: >-
        The effect is often alike, but weights change the model and its probabilities.
    details: As resampling does, it inflates the rare class's probabilities.
    example:
      name: votes
      weight: 4
      show: [chart, sentence]
      controls: [weight]
      try: The robot says 0.5. Which weight makes its probability true again?
      goal: probability = 0.2
    tags: [class-weights]

  - id: class-weights-problem
    topic: imbalance
    question: >-
      A training box holds {rare} dinosaurs and {common} other toys. What weight does
      `class_weight="balanced"` give each dinosaur?
    problem:
      given: {rare: [10, 20, 25, 50], rows: [200, 400, 500, 1000]}
      let: {common: rows - rare, half: rows / 2}
      answer: half / rare
      mistakes:
        - answer: common / rare
          why: That is the ratio of the two weights. Each class gets half of the total, {rows}.
        - {answer: rows / rare, why: The total is shared between 2 classes.}
        - {answer: half / common, why: That is the weight of each other toy.}
      steps:
        - each class's half of the rows = ({rare} + {common}) / 2 = {half}
        - weight = {half} / {rare} = {answer}
    tags: [class-weights]

  - id: shout-without-weights
    topic: imbalance
    question: >-
      Each dinosaur has {number} votes. Find the **highest** threshold at which the robot still
      shouts.
    given: {number: [2, 3, 4, 6], start: [0.1, 0.8, 0.9]}
    goal: threshold <= probability < threshold + 0.099
    why: Weights push the probability up, and a threshold can follow it. Either can make the decision.
    example:
      name: votes
      weight: '{number}'
      threshold: '{start}'
      show: [chart, sentence]
      controls: [threshold]
    tags: [class-weights, threshold]

  - id: threshold-does-as-well
    topic: imbalance
    question: >-
      True or false? "For a rare class, lowering the threshold often does as well as weights or
      resampling."
    choices:
      - 'True'
      - 'False (only resampling can raise recall)'
      - 'False (it spoils the probabilities)'
    answer: 'True'
    why:
      'True': Those tricks mostly lift all the scores, and seldom put them in a better order.
      'False (only resampling can raise recall)': A lower threshold flags more, and so finds more.
      'False (it spoils the probabilities)': A threshold changes no probability. Weights do.
    details: Choose it on held-out rows, and not on the test rows.
    code: |
      from sklearn.model_selection import TunedThresholdClassifierCV

      TunedThresholdClassifierCV(clf, scoring="f1").fit(X_train, y_train).best_threshold_
    example:
      name: votes
      show: [chart, sentence]
      controls: [threshold]
      try: Find these two dinosaurs, with no extra votes.
      goal: probability >= threshold
    tags: [class-weights, threshold, spot-the-error]

  - id: smote
    topic: imbalance
    question: Explain SMOTE to a five year old.
    answer: >-
      The robot needs more dinosaurs to practise on, so you make some from clay. Take two real ones
      that look alike, and make yours in between: bigger than the small one, and smaller than the
      big one. It is no copy, but it is only pretend.
    points:
      - It makes new pretend dinosaurs
      - Each is in between two real ones that look alike
    details: >-
      The synthetic minority oversampling technique. From a rare row a, it goes a random part, u, of
      the way to a near rare neighbour b. Use it on training rows only.
    formula: \text{new} = a + u \times (b - a)
    code: |
      import numpy as np
      from sklearn.neighbors import NearestNeighbors

      # The idea. The library imbalanced-learn has it as SMOTE.
      rare, rng = X_train[y_train == 1], np.random.default_rng(0)
      near = NearestNeighbors(n_neighbors=5).fit(rare).kneighbors()[1]
      neighbours = rare[[rng.choice(five) for five in near]]
      new = rare + rng.random((len(rare), 1)) * (neighbours - rare)
    example:
      name: clay
      way: 0
      show: [chart, sentence]
      controls: [way]
      try: Make a clay dinosaur halfway between the baby and its neighbour.
      goal: way = 0.5
    tags: [smote, rare-classes, eli5]

  - id: smote-defined
    topic: imbalance
    question: How does SMOTE make a new row?
    answer: >-
      It **interpolates**: it picks a random point on the line from a rare row to one of its
      **nearest rare neighbours**.
    points:
      - A point between two rows
      - They are near neighbours, both of the rare class
    example:
      name: clay
      show: [chart, working]
      controls: [way]
      try: Can a clay dinosaur have a shorter tail than every real one?
      reveal: No. It stays between two real ones, so SMOTE finds no new kind of dinosaur.
    tags: [smote]

  - id: smote-problem
    topic: imbalance
    question: >-
      SMOTE goes {way} of the way from a dinosaur with a tail of {own} cm to a neighbour with one of
      {other} cm. How long is the new toy's tail?
    problem:
      given: {way: [0.2, 0.25, 0.4, 0.75, 0.8], own: {from: 4, to: 16}, other: {from: 4, to: 16}}
      where: 2 <= abs(other - own) <= 6
      let: {gap: other - own}
      answer: own + way * gap
      unit: cm
      mistakes:
        - {answer: other - way * gap, why: That starts from the neighbour.}
        - {answer: own + way * other, why: 'Take a part of the gap, and not of the whole tail.'}
        - {answer: own - way * gap, why: That goes away from the neighbour.}
        - {answer: (own + other) / 2, why: 'That is halfway, and SMOTE drew {way}.'}
      steps:
        - gap = {other} − {own} = {gap}
        - tail = {own} + {way} × {gap} = {answer}
    tags: [smote]

  - id: smote-limits
    topic: imbalance
    question: True or false? "A SMOTE row lies between two rare rows, so it is surely rare too."
    choices:
      - 'True'
      - 'False (the common class may lie between them)'
      - 'False (one of the two is a common row)'
    answer: 'False (the common class may lie between them)'
    why:
      'True': Halfway between two dinosaurs there may be a dragon.
      'False (one of the two is a common row)': Both are rare. SMOTE ignores the common rows.
    details: >-
      It also needs numbers, as nothing lies between two categories, and like scales, to tell which
      rows are near. And it inflates the rare class's probabilities.
    example:
      name: clay
      first: tyrannosaurus
      way: 0
      show: [chart]
      controls: [way]
      try: Put a clay dinosaur right on top of a toy that is none.
      goal: tail = 14
    tags: [smote, spot-the-error]

  - id: undersampling-is-cheap
    topic: imbalance
    question: Which way of evening out the classes also makes training much **cheaper**?
    choices: [Undersampling, Oversampling, SMOTE, Class weights]
    answer: Undersampling
    why:
      Oversampling: It adds rows, so training takes longer.
      SMOTE: It adds rows, and has to search for neighbours first.
      Class weights: They keep every row, so training costs about the same.
    details: With 1% positives, it leaves one row in fifty to train on.
    example:
      name: resampling
      method: none
      show: [rows]
      controls: [method]
      try: Get the training rows under 200.
      goal: rows < 200
    tags: [undersampling]

  - id: handling-imbalance
    topic: imbalance
    question: Only 1% of your rows are positive, and the model finds few of them. What do you try?
    answer: >-
      First **lower the threshold**, judging by precision and recall. Then try **class weights**,
      resampling or SMOTE, on the **training rows only**, and keep them only if they do better.
    points:
      - Lower the threshold first
      - Class weights, resampling or SMOTE
      - Change only the training rows, and test on the real mix
    details: All but the threshold inflate the rare class's probabilities.
    example:
      name: resampling
      method: none
      show: [table]
      controls: [method]
      try: Get the recall above 0.6, with a mean probability that stays under 0.1.
      goal: recall > 0.6 and mean_probability < 0.1
    tags: [class-weights, rare-classes, interview]

  - id: bootstrap-interval
    topic: uncertainty
    question: Explain a bootstrap interval to a five year old.
    answer: >-
      Was the robot just lucky with its test toys? Put them in a sack. Pull one out, mark its guess,
      and put it back, once for each toy. That makes a pretend test. Do heaps of pretend tests. Most
      marks land between a low one and a high one. The robot's real skill is probably in there.
    points:
      - Many pretend tests are drawn from the same toys
      - The spread of their marks shows how unsure the real mark is
    details: >-
      Draw as many rows as the test has, with replacement, and work out the metric. Repeat that many
      times, and keep the middle 95%. It suits most metrics, if the rows are independent.
    code: |
      import numpy as np
      from sklearn.metrics import accuracy_score
      from sklearn.utils import resample

      marks = [accuracy_score(*resample(y_test, y_pred)) for _ in range(1000)]
      low, high = np.percentile(marks, [2.5, 97.5])
    example:
      name: lucky-dip
      show: [chart, sentence]
      controls: [dip]
      try: The robot's mark is 80%. Find a pretend test that gives under 70%.
      goal: accuracy < 0.7
    tags: [uncertainty, eli5]

  - id: bootstrap-interval-defined
    topic: uncertainty
    question: How do you get a 95% bootstrap interval for a model's F1?
    answer: >-
      Redraw the test rows **with replacement** many times, work out F1 each time, and keep the
      **middle 95%** of the results.
    points:
      - Redraw the test rows with replacement, many times
      - Keep the middle 95% of the results
    details: The model is not trained again, so this shows only the luck of the test rows.
    example:
      name: auc
      focus: interval
      data: breast_cancer
      rows: 100
      show: [draws]
      controls: []
      try: These are 500 samples of an AUC. How many are cut off at each end?
      reveal: About 12, which is 2.5% of them.
    tags: [uncertainty, interview]

  - id: bootstrap-puts-back
    topic: uncertainty
    question: A test has 200 rows. How is one bootstrap sample drawn from it?
    choices:
      - 200 rows, each put back after it is drawn
      - 200 rows, none put back
      - 20 rows, each put back after it is drawn
    answer: 200 rows, each put back after it is drawn
    why:
      200 rows, none put back: That is the same test again, so every sample has the same mark.
      20 rows, each put back after it is drawn: >-
        That shows the luck of a test of 20 rows, and makes the interval too wide.
    example:
      name: lucky-dip
      show: [chart]
      controls: [dip]
      try: Step through the dips. How many picks are there in each?
      reveal: 20, the size of the test. Some toys are missing, as others came up again.
    tags: [uncertainty]

  - id: predict-interval-width
    topic: uncertainty
    question: >-
      The test goes from {start} tumours to {end}. What happens to the **width** of the bootstrap
      interval for the AUC?
    given: {start: [20, 50, 100, 200], end: [20, 50, 100, 200]}
    where: start != end
    predict: {set: {rows: '{end}'}, watch: width}
    why: The more test rows, the more their luck evens out. Four times as many about halve the width.
    example: {name: auc, focus: interval, data: breast_cancer, rows: '{start}', show: [draws], controls: [rows]}
    tags: [uncertainty]

  - id: interval-width-problem
    topic: uncertainty
    question: >-
      On {rows} test rows, an accuracy's interval is {now} points wide. About how many rows would
      make it {wanted} points wide?
    problem:
      given: {rows: [100, 150, 200, 250], now: [8, 12], times: [2, 4]}
      let: {wanted: now / times}
      answer: rows * times^2
      mistakes:
        - {answer: rows * times, why: 'Halving the width takes four times the rows, and not twice.'}
        - {answer: rows / times^2, why: Fewer rows make it wider.}
      steps:
        - It must be {now} / {wanted} = {times} times narrower, and each halving takes 4 times the rows
        - rows = {rows} × {times}² = {answer}
    tags: [uncertainty]

  - id: two-rows-are-noise
    topic: uncertainty
    question: True or false? "B gets 82 of 100 test rows right, and A gets 80. So B is better."
    choices:
      - 'True'
      - 'False (luck could easily make that gap)'
      - 'False (so small a gap proves the two equal)'
    answer: 'False (luck could easily make that gap)'
    why:
      'True': That is two rows. With other test rows, A might well be ahead.
      'False (so small a gap proves the two equal)': B may be better. This test is too small to tell.
    details: Score both models on each bootstrap sample, and see if the gap's interval leaves out 0.
    example:
      name: duel
      show: [chart, sentence]
      controls: [toys]
      try: How large a test makes a lead of 2 in 100 safe? Find one.
      goal: low > 0
    tags: [uncertainty, spot-the-error]

  - id: more-samples-no-narrower
    topic: uncertainty
    question: >-
      True or false? "Drawing more bootstrap samples will not make the interval much narrower."
    choices:
      - 'True'
      - 'False (four times the samples halve it)'
      - 'False (it shrinks to nothing in the end)'
    answer: 'True'
    why:
      'True': More samples only steady its ends. To narrow it, you need more test rows.
      'False (four times the samples halve it)': It is four times the test rows that halve it.
      'False (it shrinks to nothing in the end)': The samples hold no rows but those of the test.
    example:
      name: auc
      focus: interval
      data: breast_cancer
      show: [draws, sentence]
      controls: [rows]
      try: The samples stay at 500. Make the interval under 0.2 wide.
      goal: width < 0.2
    tags: [uncertainty, spot-the-error]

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
    predict: {set: {folds: '{end}'}, watch: test_rows, called: The number of test rows}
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

  - id: target-leak
    topic: leaks
    question: Explain a leak through the target to a five year old.
    answer: >-
      Grandma sorts your toys and puts a sticker on every dinosaur. The robot learns to look for
      stickers, and gets them all right! Then you bring it toys that nobody has sorted yet. There
      are no stickers, and the robot is lost.
    points:
      - A clue gives the answer away
      - That clue is not there when the guess is really needed
    details: >-
      **Target leakage**: a feature is set after the label is known, or because of it. No way of
      splitting the rows shows it. Ask of each feature: would I have this when I must predict?
    example:
      name: sticker
      clue: the sticker
      show: [toys, sentence]
      controls: [toys]
      try: Show that the sticker robot is worse than it looks.
      goal: right < 16
    tags: [leaks, eli5]

  - id: choosing-on-the-test
    topic: leaks
    question: Explain to a five year old why you must not pick a model by its test score.
    answer: >-
      Lots of robots guess your hidden toys by tossing coins. One is lucky, and gets most of them
      right. You cheer and take it home. But luck does not come home with it! To see how good it
      really is, you need more hidden toys.
    points:
      - The winner is partly just lucky on those toys
      - Only fresh toys show how good it is
    details: >-
      The best of many scores is biased upwards. Choose on validation rows and test once, or use
      **nested** cross-validation: inner folds choose, and outer folds score.
    code: |
      from sklearn.model_selection import GridSearchCV, cross_val_score
      from sklearn.tree import DecisionTreeClassifier

      # The inner folds choose the depth.
      search = GridSearchCV(DecisionTreeClassifier(), {"max_depth": [1, 3, 5]})
      cross_val_score(search, X, y)  # the outer folds score that way of choosing
    example:
      name: lucky-robots
      seed: 8
      show: [chart, sentence]
      controls: [robots]
      try: Find a coin that seems to be right 70% of the time.
      goal: best >= 70
    tags: [leaks, eli5]

  - id: leak-defined
    topic: leaks
    question: Define data leakage, as you would in an exam.
    answer: >-
      Building or scoring a model with information that it **will not have in real use**, so that
      its score is **too good**.
    points:
      - Information that real use will not have
      - The score is too good
    example:
      name: seen-twice
      show: [chart, sentence]
      controls: [twice]
      try: Get 38 right, with a model that is no better.
      goal: right >= 38
    tags: [leaks]

  - id: pipeline
    topic: leaks
    question: Why put the preprocessing in a **pipeline** before you cross-validate?
    answer: So that each turn learns it from its **training rows alone**, and the test fold stays unseen.
    details: >-
      Rescaling on all rows usually leaks little. Picking features on all rows can make pure noise
      look like a good model.
    code: |
      from sklearn.feature_selection import SelectKBest
      from sklearn.model_selection import cross_val_score
      from sklearn.pipeline import make_pipeline
      from sklearn.preprocessing import StandardScaler

      model = make_pipeline(StandardScaler(), SelectKBest(k=5), clf)
      cross_val_score(model, X, y)  # all three steps are learnt anew in each turn
    example:
      name: cross-validation
      data: toys
      folds: 4
      scoring: accuracy
      show: [turns]
      controls: []
      try: How many times does a pipeline pick its features here?
      reveal: Four, each time from the 15 training toys of that turn.
    tags: [leaks]

  - id: stratified-folds
    topic: leaks
    question: Explain stratified folds to a five year old.
    answer: >-
      You share your toys into bags, to test the robot. With your eyes shut, one bag might get no
      dinosaurs at all. So deal out the dinosaurs first, like cards, and then the other toys. Now
      every bag is a little copy of the whole box.
    points:
      - Each kind of toy is shared out evenly
      - So every bag has the same mix as the box
    details: >-
      Each fold keeps the classes' shares of the whole, which matters most when one is rare. For a
      classifier, `cross_val_score` stratifies by default, but it does not shuffle.
    example:
      name: fold-mix
      seed: 7
      show: [chart, sentence]
      controls: [folds]
      try: Make sure that every fold has dinosaurs to find.
      goal: fewest > 0
    tags: [leaks, eli5]

  - id: lucky-winner
    topic: leaks
    question: >-
      These robots toss coins. Try enough of them that the best scores at least **{bar}%** in the
      test.
    given: {bar: [65, 70], start: [1, 2, 3], luck: [8, 10, 11]}
    goal: best >= bar
    why: Each try is another ticket in a lottery. On new toys the winner is still a coin.
    example: {name: lucky-robots, seed: '{luck}', robots: '{start}', show: [chart, sentence], controls: [robots]}
    tags: [leaks]

  - id: which-folds
    topic: leaks
    question: A model predicts {job}. {facts} Which folds does its cross-validation need **most**?
    problem:
      given:
        job, unit:
          - [which patients have an infection, patient]
          - [which loans will go unpaid, borrower]
          - [which orders will be sent back, customer]
          - [which engines will fail, engine]
          - [which students will drop a course, student]
        n: [200, 300, 400]
        many: {from: 5, to: 30, step: 5}
        facts, need, cue:
          - - Of {n} rows, each from another {unit}, only 10 are positive. Its settings are fixed.
            - Stratified
            - &few luck could leave a fold with hardly any positives
          - - Each {unit} gives one row, and 3% of the {n} rows are positive. No settings are tuned.
            - Stratified
            - *few
          - - Each of {n} {unit}s gives about {many} rows. It will be used on other {unit}s.
            - Grouped
            - &same the model could recognise {unit}s that it has trained on
          - - Only 3% of the rows are positive. They come {many} to each {unit}, and it must work on {unit}s that it has never met.
            - Grouped
            - *same
          - - Each {unit} gives one row. They span three years of changing patterns, and it will be used next year.
            - Time-ordered
            - &later the model must not learn from rows that are later than its test
          - - Only 3% of the rows are positive, one row to each {unit}. The causes shift from month to month, and it must predict next month.
            - Time-ordered
            - *later
          - - Each of {n} {unit}s gives one row, and half are positive. You will try {many} settings, and want a fair score for the winner.
            - Nested
            - &best the best of many scores is partly luck
          - - The classes are even, with one row to each {unit}. The same {n} rows must both choose its depth and give its final score.
            - Nested
            - *best
      choices: [Stratified, Grouped, Time-ordered, Nested]
      answer: need
      mistakes:
        - {answer: Stratified, why: 'Those only keep the mix of classes in each fold. Here, {cue}.'}
        - {answer: Grouped, why: 'Those keep rows from one source together, and no two share one. Here, {cue}.'}
        - {answer: Time-ordered, why: 'Those are for patterns that change with time. Here, {cue}.'}
        - {answer: Nested, why: 'Those are for scoring a choice of settings. Here, {cue}.'}
      steps:
        - 'What could spoil plain random folds? Here, {cue}.'
        - 'The folds that see to that: **{answer}**.'
    code: |
      from sklearn.model_selection import GroupKFold, StratifiedKFold, TimeSeriesSplit, cross_val_score

      patient = [row // 4 for row in range(len(y))]  # whose row each one is
      cross_val_score(clf, X, y, cv=StratifiedKFold(5))
      cross_val_score(clf, X, y, cv=GroupKFold(5), groups=patient)
      cross_val_score(clf, X, y, cv=TimeSeriesSplit(3))  # for rows sorted by date
    details: >-
      Folds should differ from one another as real use will differ from the training rows. Kinds can
      be combined, as in `StratifiedGroupKFold`.
    tags: [leaks]

  # Each part of the experiment has a sound wording and a faulty one that looks much like it.
  - id: find-the-leak
    topic: leaks
    question: |-
      {job} One feature is {feature}. {split} {preparing} {tuning}

      **What, if anything, makes its test score too good?**
    problem:
      given:
        fault: {from: 0, to: 6}
        many: {from: 10, to: 40, step: 5}
        job, unit, fair, late:
          - - &ward On arrival, a model predicts if a patient has an infection.
            - patient
            - the drugs taken in the week before
            - the drugs given in the week after
          - [*ward, patient, the length of their previous stay, the length of this stay]
          - - &loan A model predicts if a loan that is asked for will be repaid.
            - borrower
            - the reminders sent about earlier loans
            - the reminders sent about this loan
          - [*loan, borrower, the sum asked for, the interest paid on it in all]
          - - &shop At the checkout, a model predicts if an order will be sent back.
            - customer
            - the refunds on past orders
            - the refund on the order
          - [*shop, customer, the rating of their previous order, the rating that they give the order]
          - - A model predicts, as a claim comes in, if it is a fraud.
            - driver
            - the sum claimed
            - the sum paid out
          - - A model predicts, as term starts, if a student will pass.
            - student
            - last term's attendance
            - the whole term's attendance
          - - A model predicts, halfway through term, if a student will pass.
            - student
            - the term's attendance so far
            - the mark in the last week's test
        sound_split, by_group, by_time:
          - - Each {unit} has one row, time plays no part, and the split is random.
            - Each {unit} has many rows, the model is for unseen {unit}s, and the split is random.
            - Each {unit} has one row, patterns shift over the years, and the split is random.
          - - It is for unseen {unit}s. Each has many rows, and a fifth of the {unit}s are held out.
            - It is for unseen {unit}s. Each has many rows, and a fifth of the rows are held out.
            - It is for next year's {unit}s. Each has one row, habits change fast, and a fifth are held out by lot.
          - - The rows, one per {unit}, span five changing years, and the last year is the test.
            - The rows, {many} per {unit}, are shuffled and split. It will meet only unseen {unit}s.
            - The rows, one per {unit}, span five changing years, and the middle year is the test.
          - - Nothing shifts over the one month of rows, one per {unit}. The split is random and stratified.
            - There are {many} rows per {unit}, and it will serve other {unit}s. The split is random and stratified.
            - Trends shift over the ten years of rows, one per {unit}. The split is random and stratified.
        sound_preparing, leaky_preparing:
          - - The {many} features that best match the training labels are kept.
            - The {many} features that best match all the labels are kept.
          - - Before the split, all dates are turned into weekdays.
            - Before the split, the features least tied to the label are dropped.
          - - A pipeline picks the features, after the split.
            - A script picks the features that predict best, before the split.
          - - One column is the share of positives in the {unit}'s town, from the training rows.
            - One column is the share of positives in the {unit}'s town, from the whole table.
        sound_tuning, leaky_tuning:
          - - Of {many} depths, the best on validation rows is tested.
            - Of {many} depths, the best on test rows is reported.
          - - The threshold is tuned on folds of the training rows.
            - The threshold is tuned until the test score peaks.
          - - Many models are compared on validation rows, and one takes the test.
            - Many models take the test, and the top score is reported.
      let:
        feature: late if fault = 1 else fair
        split: by_group if fault = 2 else by_time if fault = 3 else sound_split
        preparing: leaky_preparing if fault = 4 else sound_preparing
        tuning: leaky_tuning if fault = 5 else sound_tuning
        clue: >-
          "That feature is known only after the prediction is needed." if fault = 1 else
          "The model can recognise a {unit} that it has trained on." if fault = 2 else
          "Patterns shift, and it learns from the future." if fault = 3 else
          "The test labels helped to prepare the features." if fault = 4 else
          "The test rows picked the winner." if fault = 5 else
          "Each step uses only what real use would have."
      choices:
        - A feature gives the label away
        - The same people are on both sides of the split
        - The split ignores the order of time
        - Preprocessing has seen the test rows
        - Tuning has seen the test rows
        - None of these
      answer: >-
        "A feature gives the label away" if fault = 1 else
        "The same people are on both sides of the split" if fault = 2 else
        "The split ignores the order of time" if fault = 3 else
        "Preprocessing has seen the test rows" if fault = 4 else
        "Tuning has seen the test rows" if fault = 5 else "None of these"
      mistakes:
        - answer: A feature gives the label away
          why: The model would know {feature} in time. {clue}
        - answer: The same people are on both sides of the split
          why: No {unit} has rows on both sides. {clue}
        - answer: The split ignores the order of time
          why: Nothing says that it trains on later rows while patterns shift. {clue}
        - answer: Preprocessing has seen the test rows
          why: The features were prepared without learning from a test row. {clue}
        - answer: Tuning has seen the test rows
          why: The tuning was done on other rows. {clue}
        - answer: None of these
          why: '{clue}'
      steps:
        - Check when the feature is known, who and what dates are in the test, and what has seen it.
        - '{clue} **{answer}**.'
    tags: [leaks]

  - id: interview-too-good
    topic: leaks
    question: A colleague's first model is 99.9% right in its test, on a hard problem. What do you check?
    answer: >-
      First, what always saying no would score. Then I suspect a leak. Is every feature known when
      we must predict? Are the same people, or later dates, in the training rows? Did the test rows
      help with preprocessing or tuning?
    points:
      - The score of always saying no
      - Features that are known only after the label
      - A split that mixes up people or time
      - Preprocessing or tuning that saw the test rows
    example:
      name: sticker
      show: [toys, sentence]
      controls: [clue, toys]
      try: Which robot is better in the test, and which in real use?
      reveal: The sticker robot wins the test, 20 to 16, and loses in real use, 12 to 16.
    tags: [leaks, interview]

  - id: interview-forecast
    topic: leaks
    question: How would you test a model that predicts which customers will leave next month?
    answer: >-
      As it will be used. I train on earlier months and test on later ones, since a random split
      lets it learn from the future. Each row holds only what was known on its date. I tune on
      earlier months too, and keep the last for one final test.
    points:
      - Train on the past and test on later months
      - Use only what was known at the time
      - Keep the final test out of the tuning
    example:
      name: tomorrow
      show: [chart, sentence]
      controls: [hide]
      try: Hide the days that show how well it really forecasts.
      goal: hide = 1
    tags: [leaks, interview]

  - id: choosing-a-metric
    topic: choosing
    question: Explain to a five year old how to choose a metric.
    answer: >-
      First ask what the robot's job is. Packing for a holiday? Then a dinosaur left behind makes
      you cry, so count those. Making a present for a friend? Then a crocodile in it makes her cry,
      so count those. Count the mistake that hurts.
    points:
      - Start from the job
      - Count the mistake that hurts most
    details: >-
      A metric stands in for the cost of the decisions that the model drives. Choose it before you
      compare models, and put a limit on the other kind of mistake.
    example:
      name: confusion-matrix
      show: [cases, precision, recall]
      controls: [threshold]
      try: Make the present safe, with no other toy in it.
      goal: precision = 1
    tags: [choosing, eli5]

  - id: precision-at-k
    topic: choosing
    question: Explain precision at k to a five year old.
    answer: >-
      It is nearly bedtime, and you can play with only five toys. The robot hands you the five that
      it is most sure are dinosaurs. What part of those really are? The toys still in the box do not
      count.
    points:
      - It looks only at the few that the robot is surest of
      - It asks what part of those are right
    details: >-
      The share of positives among the k highest scores. It fits where there is time or money to
      act on only k cases.
    formula: \text{precision at } k = \frac{\text{positives among the top } k}{k}
    code: |
      scores = clf.predict_proba(X_test)[:, 1]
      top = scores.argsort()[-5:]  # the rows with the 5 highest scores
      y_test[top].mean()
    example:
      name: confusion-matrix
      show: [basket, precision]
      controls: [threshold]
      try: Put just the top five toys in the basket.
      goal: flagged = 5
    tags: [choosing, eli5]

  - id: precision-at-k-problem
    topic: choosing
    question: >-
      Of {cases} {things} a day, {percent}% are {bad}. A team can check {k}, and takes those with the
      highest scores. Of these, {found} turn out to be {bad}. What is the **precision at k**?
    problem:
      given:
        things, bad: [[payments, frauds], [parts, faulty], [reviews, fake]]
        cases: [20000, 40000, 50000]
        percent: [1, 2]
        k: [100, 200, 250]
        found: {from: 30, to: 90, step: 5}
      answer: found / k
      mistakes:
        - answer: found / (cases * percent / 100)
          why: That is the recall. It divides by all the positives, checked or not.
        - answer: percent / 100
          why: That is the prevalence, which checking at random would get.
        - answer: 1 - found / k
          why: That is the share of the checks that are wasted.
      steps:
        - Only the {k} that are checked count, so k = {k}.
        - precision at k = {found} / {k} = {answer}
    tags: [choosing]

  # Any setting comes with any need, so that only the need can tell the answer.
  - id: which-metric
    topic: choosing
    question: |-
      In a batch of {things}, {percent}% are {bad}. A model looks for those. {need}

      **Which metric should pick the best model?**
    problem:
      given:
        things, bad:
          - [emails, scams]
          - [payments, frauds]
          - [food crates, spoilt]
          - [engine parts, cracked]
          - [customers, about to leave]
          - [comments, abusive]
          - [seedlings, diseased]
          - [water pipes, about to burst]
        k: [50, 100, 200]
        percent: [1, 2, 4, 40, 45]
        need, metric, cue, least, most:
          - - Each gets a yes or a no. A wrong yes and a wrong no cost just the same.
            - Accuracy
            - &alike every mistake costs the same, so their number is the whole cost
            - 40
            - 45
          - [They are sorted into two lists. Each one on the wrong list takes a minute to move., Accuracy, *alike, 40, 45]
          - - Each flag is acted on unchecked, and a wrong one does real harm. All the models find enough.
            - Precision
            - &alarms false alarms do the harm, and enough are found
            - 1
            - 45
          - [Any of the models finds enough. But staff will drop the tool unless they can trust its every alert., Precision, *alarms, 1, 45]
          - - One that slips through is a disaster. A flag only brings a cheap second look, and no model flags too many.
            - Recall
            - &misses misses do the harm, and false alarms are within bounds
            - 1
            - 45
          - [Staff can easily clear the alerts of any of the models. Those with no alert go on to do great damage., Recall, *misses, 1, 45]
          - - Thousands come up each day. Staff look into the {k} likeliest, and never more or fewer.
            - Precision at k
            - &top only a fixed number of the top scores are acted on
            - 1
            - 45
          - ['Out of a million, the budget covers a close look at {k}, and all of it will be spent.', Precision at k, *top, 1, 45]
          - - Its flags should cover most of them, and most flags should be right. No one can price the mistakes.
            - F1
            - &both both misses and false alarms matter, and the many easy noes should earn nothing
            - 1
            - 4
          - ['Its flags should miss few, and seldom be wrong. A model that flags nothing must come last.', F1, *both, 1, 4]
          - - Each user will pick a threshold later, from very strict to very lax. They see only the order.
            - AUC
            - &order the whole order matters, and no threshold is set
            - 1
            - 45
          - ['All will be checked in turn, by score. The positives should come as early as possible, on average.', AUC, *order, 1, 45]
          - - Each one's score is multiplied by the money at stake, to work out the loss to expect.
            - Log loss
            - &chance the probabilities themselves are used
            - 1
            - 45
          - [People are shown "a 30% chance" and the like. They plan by that very number., Log loss, *chance, 1, 45]
      where: least <= percent <= most
      choices: [Accuracy, Precision, Recall, Precision at k, F1, AUC, Log loss]
      answer: metric
      mistakes:
        - {answer: Accuracy, why: 'Accuracy counts all mistakes alike, and gives {100 - percent}% for flagging nothing. Here, {cue}.'}
        - {answer: Precision, why: 'Precision judges the flags at one threshold, and ignores misses. Here, {cue}.'}
        - {answer: Recall, why: 'Recall judges one threshold, and ignores false alarms. Here, {cue}.'}
        - {answer: Precision at k, why: 'That needs a fixed number of checks. Here, {cue}.'}
        - {answer: F1, why: 'F1 blends precision and recall at one threshold, and ignores TN. Here, {cue}.'}
        - {answer: AUC, why: 'AUC judges the order of all the scores, and nothing else. Here, {cue}.'}
        - {answer: Log loss, why: 'Log loss judges every probability, whatever is done with it. Here, {cue}.'}
      steps:
        - 'Ask what is done with the answers, and which mistake hurts. Here, {cue}.'
        - That is what **{answer}** measures.
    tags: [choosing]

  - id: which-model
    topic: choosing
    question: |-
      Of 1,000 {things}, {positives} are {bad}. A miss costs €{miss}, and a false alarm €{alarm}.
      The eager model makes {fp_eager} false alarms and {fn_eager} misses. The fussy one makes
      {fp_fussy} false alarms and {fn_fussy} misses.

      **Which should be used?**
    problem:
      given:
        things, bad: [[payments, frauds], [parts, cracked], [parcels, damaged], [claims, false ones]]
        positives: [40, 60, 100]
        miss, alarm: [[100, 5], [50, 5], [50, 10], [20, 10], [10, 10], [10, 20], [10, 50], [5, 50]]
        fp_eager: {from: 60, to: 120, step: 20}
        fn_eager: [5, 10]
        fp_fussy: [10, 20]
        fn_fussy: [20, 25, 30]
      let:
        eager: fp_eager * alarm + fn_eager * miss
        fussy: fp_fussy * alarm + fn_fussy * miss
        idle: positives * miss
      where: eager != fussy and min(eager, fussy) != idle
      choices: [The eager model, The fussy model, 'Neither of them: flag nothing']
      answer: >-
        "Neither of them: flag nothing" if idle < min(eager, fussy) else
        "The eager model" if eager < fussy else "The fussy model"
      mistakes:
        - answer: The eager model
          why: It has the best recall, but costs €{eager}, against €{min(fussy, idle)}.
        - answer: The fussy model
          why: It makes fewer false alarms, but costs €{fussy}, against €{min(eager, idle)}.
        - answer: 'Neither of them: flag nothing'
          why: Missing all {positives} costs €{idle}, against €{min(eager, fussy)}.
      steps:
        - 'The prices are known, so add up each total cost. Eager: {fp_eager} × {alarm} + {fn_eager} × {miss} = {eager}'
        - 'Fussy: {fp_fussy} × {alarm} + {fn_fussy} × {miss} = {fussy}'
        - 'Flagging nothing: {positives} × {miss} = {idle}'
        - 'Take the cheapest. **{answer}**.'
    tags: [choosing]

  - id: top-of-the-queue
    topic: choosing
    question: You have time for just **{k} toys**. Flag those that precision at k would judge.
    given: {k: [3, 4, 6, 7, 8], start: [0.05, 0.15, 0.25]}
    goal: flagged = k
    why: With a fixed number of checks, that number sets the threshold.
    example: {name: confusion-matrix, threshold: '{start}', show: [basket, precision], controls: [threshold]}
    tags: [choosing]

  - id: interview-fraud
    topic: choosing
    question: >-
      One payment in 100 is a fraud, and your team can check 200 a day. How would you judge a model?
    answer: >-
      Not by accuracy: flagging nothing gets 99%. The team will take the 200 highest scores, so I
      measure what share of those are frauds, on held-out days. I compare that with today's way of
      picking, or with the 1% that chance would get.
    points:
      - Accuracy misleads, as flagging nothing gets 99%
      - Precision among the 200 highest scores
      - Compare it with chance, or with today's way
    example:
      name: accuracy-paradox
      positives: 100
      negatives: 100
      show: [robots]
      controls: [positives]
      try: Make dinosaurs so rare that doing nothing looks best.
      goal: lazy_accuracy > accuracy
    tags: [choosing, interview]

  - id: interview-screening-and-spam
    topic: choosing
    question: Would you judge a first check for cancer and a spam filter in the same way?
    answer: >-
      No. A missed cancer is far worse than a second test, so there I want recall. A lost real email
      is worse than a little spam, so there I want precision. Either is easy to push up alone,
      so I also set a limit on the other kind of mistake.
    points:
      - Recall for cancer, since a miss is worse
      - Precision for spam, since a false alarm is worse
      - Keep a limit on the other kind of mistake
    example:
      name: confusion-matrix
      data: breast_cancer
      show: [cases, precision, recall]
      controls: [threshold]
      try: Set it as a first check, which finds 95% of the cancers.
      goal: recall >= 0.95
    tags: [choosing, interview]

  - id: interview-errors
    topic: four-piles
    question: Your model has too many false negatives. What can you do without retraining, and at what price?
    answer: >-
      Lower the threshold. More cases are then flagged, so fewer positives are missed, but more
      negatives become false positives. Whether that is worth it depends on what each mistake costs.
    points:
      - Lower the threshold
      - That brings more false positives
      - Decide by what each mistake costs
    example:
      name: confusion-matrix
      threshold: 0.8
      show: [cases]
      controls: [threshold]
      try: Halve the four false negatives, and see what it costs.
      goal: fn <= 2
    tags: [errors, interview]

  - id: interview-precision-recall
    topic: precision-recall
    question: What is the difference between precision and recall, and how are they linked?
    answer: >-
      Precision is the share of the flagged cases that are really positive. Recall is the share of
      the real positives that are flagged. For one model, a lower threshold raises recall and usually
      lowers precision. A better model can raise both.
    points:
      - Precision is the share of the flags that are right
      - Recall is the share of the positives that are found
      - The threshold trades one for the other
    example:
      name: confusion-matrix
      show: [cases, precision, recall]
      controls: [threshold]
      try: Find a threshold at which the two are equal.
      goal: precision = recall
    tags: [precision, interview]

  - id: interview-accuracy
    topic: f1
    question: A model for a rare disease is 98% accurate. Is it any good?
    answer: >-
      I cannot tell yet. If 2% are ill, always saying no is 98% accurate too, and finds no one. I
      would compare it with that, and ask for its precision and recall on the ill, or their F1.
    points:
      - Always saying no may score as well
      - Ask for precision and recall, or F1
    example:
      name: accuracy-paradox
      positives: 100
      negatives: 100
      show: [robots]
      controls: [positives]
      try: Get the lazy robot above 90%.
      goal: lazy_accuracy > 0.9
    tags: [accuracy, interview]

  - id: interview-roc
    topic: roc
    question: Talk me through how a ROC curve is drawn, and how you read it.
    answer: >-
      Lower the threshold step by step. At each step, plot the true positive rate upwards against the
      false positive rate across. Guessing at random follows the diagonal, and a good model bends
      towards the top left corner.
    points:
      - TPR upwards against FPR across
      - One point for each threshold
      - The diagonal is chance, and the top left is best
    example:
      name: roc
      threshold: 1
      show: [curve, queue]
      controls: [threshold]
      try: Walk along the curve to its far end.
      goal: fpr = 1
    tags: [roc, interview]

  - id: interview-auc
    topic: auc
    question: A model has an AUC of 0.8. What does that tell you, and what does it not?
    answer: >-
      A random positive outscores a random negative 80% of the time, where a coin would get 50%. It
      judges only the order of the scores. It does not say how good the guesses are at the threshold
      that we will use.
    points:
      - A random positive outscores a random negative 80% of the time
      - Chance is 0.5
      - It says little about any one threshold
    example:
      name: roc
      show: [area, queue]
      controls: [threshold]
      try: Can a bad threshold spoil the AUC?
      reveal: No. The point moves along the curve, and the area stays.
    tags: [auc, interview]

  - id: interview-cross-validation
    topic: cross-validation
    question: Why would you cross-validate, when you could split the rows just once?
    answer: >-
      One small test can be lucky or unlucky. With folds, every row is tested once, by a model that
      did not train on it. The mean is steadier, and the spread shows how much luck there is. The
      price is training once for each fold.
    points:
      - One split can be lucky
      - Every row is tested once, so the mean is steadier
      - It costs one training for each fold
    example:
      name: cross-validation
      data: toys
      folds: 4
      scoring: accuracy
      show: [scores]
      controls: []
      try: How wrong could a single split have been here?
      reveal: It could have said 20% or 80%, where the mean is 55%.
    tags: [cross-validation, interview]
