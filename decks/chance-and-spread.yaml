name: Chance and spread
description: >-
  Averages, variance, the bell curve, samples, p-values and fitting a line, told with penguins.
  It uses only what any deck can, so it is also one to copy from.
licence: The same terms as leitlab. The penguin measurements are CC0.
version: 1
optional: true

# Pip, her friends and the chicks are made up. The data set `penguins` is real, and comes with
# leitlab: Gorman, Williams and Fraser (2014), Palmer Station LTER, CC0.

examples:
  fair-share:
    title: The mean is the fair share
    summary: Five catches of fish, and what each gets if they are shared out.
    given:
      pip: {from: 0, to: 15, label: Pip's fish}
    start: {pip: 8}
    let:
      fish: '[2, 4, 5, 6, pip]'
      penguin: 1..5
      total: sum(fish)
      average: mean(fish)
      middle: median(fish)
    charts:
      - x: {label: penguin, from: 0.5, to: 5.5, whole: true}
        y: {label: fish, from: 0, to: 15}
        draw:
          - {bars: [penguin, fish], where: penguin < 5, label: friends, tone: 1}
          - {bars: [penguin, fish], where: penguin = 5, label: Pip, tone: 2}
          - {guide: y = average, label: fair share}
    say: '{total} fish, shared among 5, make {average} each.'
    try: Give Pip the catch that makes the fair share 4.
    goal: average = 4

  weights:
    title: The weights of 342 real penguins
    summary: A histogram, with a cut to move to the median.
    data: penguins
    given:
      cut: {from: 2.5, to: 6.5, step: 0.05, label: Cut (kg)}
    start: {cut: 3.5}
    let:
      grams: {column: body_mass_g}
      kg: grams / 1000
      average: mean(kg)
      lighter: sum(grams < 1000 * cut)
      heavier: sum(grams > 1000 * cut)
      ties: sum(grams = 1000 * cut)
    charts:
      - x: {label: weight in kg, from: 2.5, to: 6.5}
        y: {label: penguins, whole: true}
        drag: cut
        draw:
          - {histogram: kg, bins: 16, name: heaps}
          - {guide: x = cut, name: cut}
    say: '{lighter} are lighter than {cut} kg, {heavier} heavier, and {ties} just that.'
    try: Find the cut with as many penguins on each side, give or take 5.
    goal: abs(lighter - heavier) <= 5

  gaps:
    title: Variance is the mean squared gap
    summary: Each value's gap from the mean, squared and averaged.
    given:
      pip: {from: 0, to: 13, label: Pip's fish}
      gift: {from: 0, to: 3, label: Gift to each}
    start: {pip: 8, gift: 0}
    let:
      fish: '[2, 4, 5, 6, pip] + gift'
      penguin: 1..5
      average: mean(fish)
      gap: fish - average
      squares: sum(gap^2)
      spread: squares / 5
      sd: sqrt(spread)
    charts:
      - x: {label: fish, from: 0, to: 16, whole: true}
        y: {label: penguin, from: 1, to: 5, whole: true}
        draw:
          - {guide: x = average, label: mean}
          - {segments: [average, penguin, fish, penguin], label: gap, tone: bad}
          - {points: [fish, penguin], where: penguin < 5, tone: 1}
          - {points: [fish, penguin], where: penguin = 5, label: Pip, tone: 2}
    working:
      - 'gaps: {gap}'
      - 'squared: {gap^2}'
      - variance = {squares} / 5 = {spread}
    say: The mean is {average}, and the gaps from it are {gap}.
    try: Find the catch for Pip that makes the variance least.
    goal: pip = 4

  bell:
    title: A tail of the bell curve
    summary: The share beyond a cut, as the mean and the SD change.
    given:
      cut: {from: 0, to: 100, label: Cut (m)}
      centre: {from: 30, to: 70, step: 5, label: Mean (m)}
      sd: {from: 8, to: 20, label: SD (m)}
    start: {cut: 60, centre: 50, sd: 10}
    let:
      bell(depth): normpdf(depth, centre, sd)
      z: (cut - centre) / sd
      tail: 1 - normcdf(z)
    charts:
      - x: {label: depth in metres, from: 0, to: 100}
        y: {label: share of dives per metre, from: 0, to: 0.05}
        drag: cut
        draw:
          - {curve: bell(x), tone: 1, name: curve}
          - {area: bell(x), where: x >= cut, label: deeper, tone: 2, name: tail}
          - {guide: x = cut, name: cut}
    say: >-
      {round(100 * tail, 1)}% of dives go deeper than {cut} m, which is {round(z, 2)} SD from the
      mean.
    try: Leave a tenth of the dives, or fewer, beyond the cut.
    goal: tail <= 0.1

  two-bells:
    title: Two divers
    summary: Two bell curves. Far from the middle, the wider one wins.
    given:
      centre: {from: 30, to: 70, step: 5, label: Bo's mean}
      sd: {from: 8, to: 20, label: Bo's SD}
    start: {centre: 40, sd: 10}
    let:
      pip_deep: 1 - normcdf(70, 50, 10)
      bo_deep: 1 - normcdf(70, centre, sd)
    charts:
      - x: {label: depth in metres, from: 0, to: 100}
        y: {label: share of dives per metre, from: 0, to: 0.05}
        draw:
          - curve: normpdf(x, 50, 10)
            label: Pip
          - curve: normpdf(x, centre, sd)
            label: Bo
            tone: 2
          - {area: 'normpdf(x, centre, sd)', where: x >= 70, tone: 2}
          - {guide: x = 70, label: squid}
    say: >-
      Pip reaches the squid on {round(100 * pip_deep, 1)}% of dives, and Bo on
      {round(100 * bo_deep, 1)}%.
    try: Get Bo to the squid more often than Pip, with a lower mean than her 50.
    goal: bo_deep > pip_deep and centre < 50

  sample-means:
    title: The means of many samples
    summary: Bigger samples wobble less, and their means make a bell.
    data: penguins
    given:
      n: {values: [1, 2, 4, 9, 16, 25, 36, 64], label: Sample size}
      days: {values: [1, 10, 100, 1000], label: Days}
    start: {n: 4, days: 1000}
    let:
      grams: {column: body_mass_g}
      kg: grams / 1000
      truth: mean(kg)
      means: '[mean(pick(kg, n)) for day in 1..days]'
      wobble: sqrt(mean((means - truth)^2))
      se: pstdev(kg) / sqrt(n)
    charts:
      - x: {label: a day's mean in kg, from: 2.5, to: 6.5}
        y: {label: days, whole: true}
        draw:
          - {histogram: means, bins: 32}
          - {guide: x = truth, label: true mean}
    working:
      - SE = SD / √n
      - = {pstdev(kg)} / √{n}
      - = {se} kg
    say: The mean of a sample of {n} is typically {round(wobble, 2)} kg off.
    try: Bring the wobble under 0.15 kg.
    goal: se < 0.15

  intervals:
    title: Intervals that cover or miss
    summary: Twenty confidence intervals around one true mean.
    given:
      z: {options: {50%: 0.674, 80%: 1.282, 95%: 1.96, 99%: 2.576}, label: Confidence}
      n: {values: [4, 9, 16, 36, 64], label: Sample size}
    start: {z: 95%, n: 9}
    let:
      day: 1..20
      means: '[mean(normal(4.2, 0.8, n)) for each in day]'
      margin: z * 0.8 / sqrt(n)
      low: means - margin
      high: means + margin
      covers: low <= 4.2 <= high
      covered: sum(covers)
      coverage: 2 * normcdf(z) - 1
    charts:
      - x: {label: day, from: 0, to: 21, whole: true}
        y: {label: weight in kg, from: 3, to: 5.5}
        draw:
          - {segments: [day, low, day, high], where: covers, label: covers, tone: good}
          - {segments: [day, low, day, high], where: not covers, label: misses, tone: bad}
          - {guide: y = 4.2, label: true mean}
    say: Each reaches {round(margin, 2)} kg either way. {covered} of the 20 cover the true mean.
    try: Keep 95% confidence, with a reach under 0.3 kg.
    goal: z >= 1.96 and margin < 0.3

  luck:
    title: How often does luck do as well?
    summary: A p-value, as the share of guessers who match a score.
    given:
      score: {from: 50, to: 100, step: 10, label: Percent right}
      tries: {values: [10, 20, 30, 40], label: Tries}
    start: {score: 80, tries: 10}
    let:
      chance(k): 100 * binompmf(k, tries, 0.5)
      right: tries * score / 100
      p: 1 - binomcdf(right - 1, tries, 0.5)
    charts:
      - x: {label: right guesses, from: -0.5, to: tries + 0.5, whole: true}
        y: {label: percent of guessers, from: 0, to: 25}
        draw:
          - {bars: chance(x), where: x < right, label: worse, tone: 1}
          - {bars: chance(x), where: x >= right, label: as good as Pip, tone: 2}
    say: Pip got {right} of {tries}. About {round(100 * p, 1)}% of guessers do at least as well.
    try: With a score of 70%, make luck a rare explanation.
    goal: score = 70 and p < 0.05

  fit:
    title: Fit a line by hand
    summary: Six dots, a line, and the sum of its squared misses.
    given:
      slope: {from: 0, to: 4, step: 0.25, label: Slope}
      base: {from: -2, to: 8, step: 0.5, label: Intercept}
    start: {slope: 0.5, base: 1}
    let:
      weeks: 1..6
      fish: '[4, 2, 9, 11, 8, 14]'
      line(age): base + slope * age
      sse: sum((fish - line(weeks))^2)
    charts:
      - x: {label: age in weeks, from: 0, to: 7, whole: true}
        y: {label: fish a day, from: 0, to: 15}
        draw:
          - {points: [weeks, fish], label: chick, tone: 1, name: chicks}
          - {curve: line(x), label: guess, tone: plain, name: line}
          - {segments: [weeks, fish, weeks, line(weeks)], label: miss, tone: bad, name: misses}
    say: The line guesses {base} + {slope} × age. Its squared misses add up to {sse}.
    try: Find the best line. Its squared misses add up to 28.
    goal: sse <= 28

  boundary:
    title: A line that sorts real penguins
    summary: A decision boundary to raise and tilt.
    data: penguins
    given:
      height: {from: 180, to: 230, step: 2, label: Height}
      tilt: {from: -6, to: 8, label: Tilt}
    start: {height: 190, tilt: 0}
    let:
      bill: {column: bill_depth_mm}
      flipper: {column: flipper_length_mm}
      gentoo: {column: species, is: Gentoo}
      line(depth): height + tilt * (depth - 17)
      called: flipper > line(bill)
      wrong: count(called != gentoo)
    charts:
      - x: {label: bill depth in mm, from: 13, to: 22}
        y: {label: flipper in mm, from: 170, to: 232}
        draw:
          - {region: y > line(x), label: called gentoo, tone: 2}
          - {points: [bill, flipper], where: not gentoo, label: other, tone: 1}
          - {points: [bill, flipper], where: gentoo, label: gentoo, tone: 2}
    say: 'On the wrong side: {wrong} of 342.'
    try: Get every penguin on its own side.
    goal: wrong = 0

  downhill:
    title: A ball steps down the loss
    summary: Gradient descent, with steps too short, right or too long.
    given:
      steps: {from: 0, to: 12, label: Steps}
      rate: {from: 0.05, to: 1.1, step: 0.05, label: Learning rate}
    start: {steps: 3, rate: 0.1}
    let:
      loss(w): (w - 2)^2
      gradient(w): 2 * (w - 2)
      w: {start: -2, next: w - rate * gradient(w), steps: steps}
      place: w[-1]
      left: loss(place)
      stride: abs(rate * gradient(place))
    charts:
      - x: {label: setting, from: -4, to: 8}
        y: {label: loss, from: 0, to: 30}
        draw:
          - {curve: loss(x), tone: 1}
          - {path: [w, loss(w)], label: ball, tone: 2}
    say: The ball is at {round(place, 2)}, where the loss is {round(left, 2)}.
    try: Reach the very bottom in one step.
    goal: steps = 1 and left < 0.001

topics:
  - id: average
    title: A fair share of fish
    lesson:
      - say: >-
          Five penguins go fishing. Four friends catch 2, 4, 5 and 6 fish, and Pip catches 8. They
          tip them all into one heap and share it out fairly. The dotted line is what each gets.
        example: {name: fair-share, show: [chart, sentence], controls: []}
      - say: The next day Pip catches 13, and the others as before. What happens to the fair share?
        predict: {set: {pip: 13}, watch: average}
        why: Her 5 extra fish are shared among five, so everyone gets one more.
      - say: >-
          The fair share is the **mean**: add everything up, and divide by how many there are.
          Change Pip's catch until the mean is 4.
        example: {controls: [pip]}
        goal: average = 4
        why: (2 + 4 + 5 + 6 + 3) / 5 = 20 / 5 = 4.
      - say: >-
          Line the catches up in order: 2, 4, **5**, 6, 8. The middle one is the **median**. Now
          Pip's 8 becomes 15. What happens to the median?
        example: {pip: 8, controls: []}
        predict: {set: {pip: 15}, watch: middle}
        why: The middle penguin still has 5. One huge catch pulls the mean, but not the median.
      - say: >-
          Here are 342 real penguins, sorted into heaps by weight. A taller bar holds more penguins.
          This picture is a **histogram**.
        example: {name: weights, show: [heaps], controls: []}
      - say: Find their median. Move the cut until the two sides match, give or take 5 penguins.
        example: {show: [chart, sentence], controls: [cut]}
        goal: abs(lighter - heavier) <= 5
        why: The median is about 4 kg. The heavy penguins on the right pull the mean up to 4.2 kg.

  - id: spread
    title: How different are the catches?
    needs: [average]
    lesson:
      - say: >-
          The mean is 5 fish, but only one penguin caught 5. Each stick is a **gap**: how far one
          catch lies above the mean, or below it.
        example: {name: gaps, show: [chart, sentence], controls: []}
      - say: Long sticks mean very different catches. Make Pip's own stick as short as you can.
        example: {controls: [pip]}
        goal: pip = 4
        why: The mean moves with her. The gaps above it and below it always add up to 0.
      - say: >-
          Gaps cancel out, so square each one first. The mean of the squares is the **variance**:
          (9 + 1 + 0 + 1 + 9) / 5 = 4.
        example: {pip: 8, show: [chart, working], controls: []}
      - say: Pip catches 13, far more than anyone else. What happens to the variance?
        predict: {set: {pip: 13}, watch: spread}
        why: Her gap of 7 counts as 49. Squaring makes one big gap outweigh many small ones.
      - say: >-
          A variance is in "fish squared". Its square root is in fish again: the **standard
          deviation**, or **SD**. It is the size of a typical gap, here √4 = 2 fish.
        example: {pip: 8}
      - say: The keeper gives every penguin 3 more fish. What happens to the SD?
        predict: {set: {gift: 3}, watch: sd}
        why: The mean rises by 3 too, so no gap changes. Spread is about differences, not size.

  - id: bell
    title: The bell curve
    needs: [spread]
    lesson:
      - say: >-
          Pip dives all year. Most dives are near her mean of 50 m, and few are far from it. Their
          histogram, smoothed, is this bell: the **normal distribution**.
        example: {name: bell, show: [curve], controls: []}
      - say: >-
          **Area is share.** The shaded **tail** is the dives that go deeper than the cut. Move the
          cut until it holds half of them.
        example: {show: [chart, sentence], controls: [cut]}
        goal: tail = 0.5
        why: The bell is the same on both sides of its mean.
      - say: >-
          Her SD is 10 m, so 70 m is 2 SDs above her mean. Few dives go so far. That 2 is the
          dive's **z-score**, which is (70 − 50) / 10.
        example: {cut: 70, controls: []}
      - say: Pip gets less steady, and her SD doubles. What happens to the share beyond 70 m?
        predict: {set: {sd: 20}, watch: tail}
        why: The bell gets wider and lower, and 70 m is now only 1 SD out.
      - say: >-
          On any bell, about **68%** lies within 1 SD of the mean, and **95%** within 2. So 16% lies
          beyond 1 SD on each side. Here the SD is 15 m. Leave 16% in the tail.
        example: {sd: 15, cut: 40, controls: [cut]}
        goal: z = 1
        why: 50 + 15 = 65. Only the z-score decides the size of a tail.
      - say: >-
          Squid live below 70 m. Bo dives less deep than Pip, on average. Change only his SD, so
          that he reaches them more often than she does.
        example: {name: two-bells, show: [chart, sentence], controls: [sd]}
        goal: bo_deep > pip_deep
        why: Far from the middle, spread matters more than the mean.

  - id: wobble
    title: Samples wobble
    needs: [bell]
    lesson:
      - say: >-
          The keeper cannot weigh all 342 penguins. She picks 4 at random, a **sample**, and takes
          their mean. It lands near the true mean, but not on it.
        example: {name: sample-means, days: 1, show: [chart], controls: [draw-again]}
      - say: Each day she picks a fresh sample, and gets another mean. Let 1,000 days go by.
        example: {controls: [days]}
        goal: days = 1000
        why: Nothing changed but who was picked. The means **wobble** by chance alone.
      - say: Now she weighs 16 penguins a day, and not 4. What happens to the wobble?
        example: {days: 1000, show: [chart, sentence], controls: []}
        predict: {set: {n: 16}, watch: wobble}
        why: In a bigger sample, the heavy penguins and the light ones mostly cancel out.
      - say: >-
          The SD of the means is the **standard error**, or **SE**. It is the SD of single penguins,
          divided by the square root of the sample's size, $n$.
        example: {show: [chart, working]}
      - say: The SE is 0.2 kg. Halve it.
        example: {controls: [n]}
        goal: se < 0.101
        why: Half the wobble costs **four times** as many penguins.
      - say: >-
          Single weights are lopsided, as samples of 1 show. Yet the means of bigger samples make a
          bell. That is the **central limit theorem**. Raise the size to 16, and watch.
        example: {n: 1, show: [chart]}
        goal: n >= 16
        why: That is why the bell turns up so often, even where single values make no bell.

  - id: intervals
    title: Catching the true mean
    needs: [wobble]
    lesson:
      - say: >-
          One day's mean is always a little off. So the keeper gives a range: her mean, give or take
          a **margin**. Each stick is one day's range. The true mean never moves.
        example: {name: intervals, z: 50%, show: [chart, sentence], controls: []}
      - say: >-
          The thick sticks miss. Her **confidence** is the share that cover, in the long run. Raise
          it until at least 18 of the 20 cover the true mean.
        example: {controls: [z]}
        goal: covered >= 18
        why: To be right more often, she has to be vaguer.
      - say: >-
          With a margin of 1.96 standard errors, 95 sticks in 100 cover the truth in the long run.
          Each is a **95% confidence interval**. Draw again: some runs have no miss, some several.
        example: {z: 95%, controls: [draw-again]}
      - say: She weighs 36 penguins a day, and not 9. What happens to the margin?
        example: {controls: []}
        predict: {set: {n: 36}, watch: margin}
        why: The SE halves, and the margin with it. 1.96 × 0.8 / √36 = 0.26 kg.
      - say: Now she weighs 64. What happens to the share of sticks that cover, in the long run?
        predict: {set: {n: 64}, watch: coverage}
        why: Still 95%. The sticks are shorter, but their middles wobble less, by just as much.

  - id: luck
    title: Was it only luck?
    needs: [wobble]
    lesson:
      - say: >-
          The keeper hides a fish in one hand. Pip picks that hand 8 times in 10. Can she smell
          it? The bars show how a huge crowd of penguins would score by **only guessing**.
        example: {name: luck, show: [chart], controls: []}
      - say: >-
          "She is only guessing" is the **null hypothesis**. If it is true, how often does luck do
          at least as well? That share, 5.5% or 0.055, is the **p-value**.
        example: {show: [chart, sentence]}
      - say: Suppose that she had got only 6 right. What happens to the p-value?
        predict: {set: {score: 60}, watch: p}
        why: Guessers often get 6 or more. A large p-value says that luck could easily do it.
      - say: >-
          A p-value under a level chosen beforehand, often 0.05, is called **significant**. Find a
          score that is.
        example: {controls: [score]}
        goal: p < 0.05
        why: Luck gets 9 or more only about once in 100. It is rare, but it does happen.
      - say: Suppose that she gets 70% right. How many tries would make that significant?
        example: {score: 70, controls: [tries]}
        goal: p < 0.05
        why: >-
          Luck wobbles less over many tries, so "not significant" may only mean "too few". Choose
          how many **beforehand**: going on until p is small lets luck win far too often.
      - say: >-
          Take care: p is how often **guessers** do this well. It is not the chance that **Pip** is
          guessing, and it does not say how good her nose is.
        example: {tries: 30, controls: [score, tries]}

  - id: lines
    title: Two jobs for a line
    needs: [spread]
    lesson:
      - say: >-
          Older chicks eat more. Each dot is a chick, and the line guesses its dinner from its age.
        example: {name: fit, show: [chicks, line], controls: []}
      - say: 'Each stick is a miss, or **residual**: the real number minus the guess.'
        example: {show: [chart]}
      - say: >-
          Square the misses and add them up, as for a variance. That is the **sum of squared
          errors**, or **SSE**. Tilt the line until the SSE is under 40.
        example: {show: [chart, sentence], controls: [slope]}
        goal: sse < 40
        why: The **slope** is how many more fish the line guesses for each week of age.
      - say: >-
          No line beats this one, so it is the **least squares** line. We lift it to pass through
          the oldest chick. What happens to the SSE?
        example: {slope: 2, controls: []}
        predict: {set: {base: 2}, watch: sse}
        why: It gains a little on four chicks, and loses more on the two that it already overshot.
      - say: >-
          A line can also sort. These are real penguins, and any above the line is called a gentoo.
          A line where the guess changes is a **decision boundary**.
        example: {name: boundary, show: [chart], controls: []}
      - say: Raise the boundary until fewer than 12 penguins are on the wrong side.
        example: {show: [chart, sentence], controls: [height]}
        goal: wrong < 12
        why: A level line asks about flippers alone, and some other penguins have long ones too.
      - say: Now tilt it, so that the bill counts as well. Get every penguin on its own side.
        example: {height: 206, controls: [tilt, height]}
        goal: wrong = 0
        why: Two measurements together can part what neither parts alone.

  - id: downhill
    title: Learning by sliding downhill
    needs: [lines]
    lesson:
      - say: >-
          You found the best line by trying. How does a computer? Draw how wrong each setting is:
          its **loss**, such as the SSE. The best setting is at the bottom of the valley.
        example: {name: downhill, steps: 0, show: [chart], controls: []}
      - say: >-
          The ball cannot see the bottom. It only feels the slope under it, the **gradient**, and
          steps downhill. Take steps until the loss is under 1.
        example: {show: [chart, sentence], controls: [steps]}
        goal: left < 1
        why: That is **gradient descent**.
      - say: >-
          Each step is the gradient times a **learning rate**. The first is 8 × 0.1 = 0.8 long.
          Five steps on, what has happened to the length of a step?
        example: {controls: []}
        predict: {set: {steps: 5}, watch: stride}
        why: The ground flattens near the bottom, so the ball slows down by itself.
      - say: You have only 3 steps. Find a learning rate that brings the loss under 0.1.
        example: {steps: 3, controls: [rate]}
        goal: left < 0.1
        why: Too small a rate wastes steps.
      - say: Now for big steps. The rate goes from 0.8 to 1.05. What happens to the loss?
        example: {rate: 0.8, controls: []}
        predict: {set: {rate: 1.05}, watch: left}
        why: Each step leaps over the bottom and lands higher than it began. The ball climbs out.

cards:
  # A fair share of fish

  - id: mean
    topic: average
    question: Explain the mean to a five year old.
    answer: |
      Some penguins catch lots of fish, and some catch few. They tip them all into one heap and
      share it out, so that everyone has the same. The mean is what each penguin gets.
    points: [Put everything together, Share it out equally]
    details: The sum of the values, divided by how many there are.
    formula: \bar{x} = \frac{\sum x}{n}
    example:
      name: fair-share
      show: [chart, sentence]
      controls: [pip]
      try: How many must Pip catch for everyone to get 6?
      goal: average = 6
    tags: [mean, eli5]

  - id: mean-by-hand
    topic: average
    question: Five penguins catch {fish} fish. What is the mean catch?
    problem:
      given: {fish: {count: 5, from: 1, to: 12}}
      where: mean(fish) != median(fish)
      answer: mean(fish)
      mistakes:
        - {answer: sum(fish), why: That is the whole heap. Now share it among the five.}
        - {answer: median(fish), why: 'That is the median, the middle catch.'}
      steps:
        - The heap holds {sum(fish)} fish.
        - mean = {sum(fish)} / 5 = {answer}
    tags: [mean, problem]

  - id: median-by-hand
    topic: average
    question: Five penguins catch {fish} fish. What is the median catch?
    problem:
      given: {fish: {count: 5, from: 1, to: 20}}
      where: mean(fish) != median(fish)
      answer: median(fish)
      mistakes:
        - {answer: mean(fish), why: 'That is the mean, the fair share.'}
      steps:
        - In order, the catches are {sort(fish)}.
        - The middle one is {answer}.
    tags: [mean, problem]

  - id: one-huge-catch
    topic: average
    question: The best fisher's catch goes from {before} to {after}. What happens to the median?
    given: {before: {from: 7, to: 10}, after: {from: 13, to: 15}}
    predict: {set: {pip: '{after}'}, watch: middle}
    why: The middle catch is still the middle one. Only the mean is pulled by a far value.
    example: {name: fair-share, pip: '{before}', show: [chart], controls: [pip]}
    tags: [mean, challenge]

  - id: histogram-height
    topic: average
    question: In a histogram of penguins' weights, what does a tall bar mean?
    choices: [Many penguins weigh about that much, Those penguins are heavy, One penguin is tall]
    answer: Many penguins weigh about that much
    why:
      Those penguins are heavy: Heavy is to the right. Height counts penguins.
      One penguin is tall: A bar is a heap of penguins with much the same weight.
    example:
      name: weights
      show: [chart]
      controls: [cut]
      try: Where are the heaviest penguins, and are there many?
      reveal: At the far right, near 6 kg. The bars there are low, so there are few.
    tags: [mean]

  - id: histogram-bins
    topic: average
    question: What can a histogram hide if its bars are too wide?
    answer: Its **shape**. Two separate humps, such as two kinds of penguin, can merge into one.
    example:
      name: histogram
      column: flipper_length_mm
      bins: 3
      show: [chart]
      controls: [bins]
      try: Use more bars, until you can see two humps.
      goal: bins >= 10
    tags: [mean]

  # How different are the catches?

  - id: variance
    topic: spread
    question: Explain variance to a five year old.
    answer: |
      If every penguin catches about the same, the variance is small. If some catch heaps and some
      catch hardly any, it is big. It tells how far the catches are from the fair share, and a
      penguin who is very far off counts extra.
    points: [It is how far things are from the mean, Far ones count extra]
    details: The mean of the squared gaps from the mean. It is 0 only when all values are equal.
    formula: \sigma^2 = \frac{\sum (x - \bar{x})^2}{n}
    example:
      name: gaps
      show: [chart, working]
      controls: [pip]
      try: Change Pip's catch until the variance is under 2.
      goal: spread < 2
    tags: [variance, eli5]

  - id: variance-defined
    topic: spread
    question: Define the variance of a set of values.
    answer: The **mean** of their **squared** gaps from their mean.
    details: >-
      To estimate a whole colony's variance from a few of its penguins, divide by n − 1 and not by
      n: they lie closer to their own mean than to the colony's.
    example:
      name: gaps
      show: [chart, working]
      controls: [pip]
      try: Why not take the mean of the gaps as they are?
      reveal: It is always 0. Those above the mean cancel those below it.
    tags: [variance]

  - id: variance-of-catches
    topic: spread
    question: Four penguins catch {fish} fish. What is the variance, dividing by n?
    problem:
      given: {fish: {count: 4, from: 1, to: 12}}
      let:
        gaps: fish - mean(fish)
        squares: sum(gaps^2)
      where: sum(fish) % 4 = 0 and squares > 4
      answer: squares / 4
      mistakes:
        - {answer: squares, why: That is the sum of the squares. The variance is their mean.}
        - {answer: squares / 3, why: You divided by n − 1. Here the four are all that there are.}
        - {answer: sqrt(squares / 4), why: 'That is the SD, the square root of the variance.'}
        - {answer: mean(abs(gaps)), why: You did not square the gaps.}
      steps:
        - The mean is {mean(fish)}, so the gaps are {gaps}.
        - Their squares add up to {squares}.
        - variance = {squares} / 4 = {answer}
    tags: [variance, problem]

  - id: sd-from-variance
    topic: spread
    question: The catches have a variance of {v}. What is their standard deviation?
    problem:
      given: {v: [9, 16, 25, 36, 49, 64, 81, 100]}
      answer: sqrt(v)
      mistakes:
        - {answer: v^2, why: You squared it. The variance is the one that is squared already.}
        - {answer: v / 2, why: You halved it. Take its square root.}
      steps:
        - The SD is the square root of the variance.
        - √{v} = {answer}
    tags: [variance, problem]

  - id: gift-for-all
    topic: spread
    question: 'True or false: if every penguin is given 3 more fish, the variance goes up.'
    choices: ['True', 'False']
    answer: 'False'
    why:
      'True': The mean goes up by 3 as well, so every gap stays as it was.
    example:
      name: gaps
      show: [chart, working]
      controls: [gift]
      try: Give each penguin 3 fish, and watch the gaps.
      goal: gift = 3
    tags: [variance, spot-the-error]

  - id: make-a-spread
    topic: spread
    question: Change Pip's catch until the variance is at least {target}.
    given: {target: [5, 7, 10, 13], start: {from: 3, to: 6}}
    goal: spread >= target
    why: One value far from the rest is enough, since its gap is squared.
    example: {name: gaps, pip: '{start}', show: [chart, working], controls: [pip]}
    tags: [variance, challenge]

  # The bell curve

  - id: normal-distribution
    topic: bell
    question: Explain the normal distribution to a five year old.
    answer: |
      Pip drops a pebble on a long line for every dive, to show how deep she went. Most dives are
      middling. A few are very shallow, and just as few are very deep. The pebbles pile up into a
      hill, shaped like a bell.
    points: [Most are near the middle, Fewer and fewer lie further out on both sides alike]
    details: >-
      A symmetric, bell-shaped distribution, fixed by its mean and SD. The area under a part of the
      curve is the share of values that fall there.
    example:
      name: bell
      show: [chart, sentence]
      controls: [cut]
      try: Find a depth that fewer than 1 dive in 100 passes.
      goal: tail < 0.01
    tags: [normal, eli5]

  - id: within-sds
    topic: bell
    cloze: On a bell curve, about {{c1::68}}% of values lie within 1 SD of the mean.
    accept: []
    details: About 95% lie within 2 SDs, and 99.7% within 3.
    example:
      name: bell
      show: [chart, sentence]
      controls: []
      try: This tail starts 1 SD out. How much lies between it and its twin?
      reveal: 100% − 2 × 16% = 68%.
    tags: [normal]

  - id: z-score-by-hand
    topic: bell
    question: Dives have mean {m} m and SD {sd} m. What is the z-score of a dive to {depth} m?
    problem:
      given: {m: [40, 50, 60], sd: [4, 5, 8, 10], depth: {from: 30, to: 70, step: 2}}
      where: 0 < abs(depth - m) <= 3 * sd
      answer: (depth - m) / sd
      mistakes:
        - {answer: depth - m, why: That is the gap in metres. Count it in SDs.}
        - {answer: (m - depth) / sd, why: The sign is turned round. Take the mean from the value.}
        - {answer: (depth - m) / sd^2, why: You divided by the variance. Divide by the SD.}
      steps:
        - The gap from the mean is {depth} − {m} = {depth - m}.
        - z = {depth - m} / {sd} = {answer}
    tags: [normal, problem]

  - id: tail-by-hand
    topic: bell
    question: >-
      Dives are normal, with mean {m} m and SD {sd} m. About what percent go deeper than {depth} m?
    problem:
      given: {m: [40, 50, 60], sd: [5, 10, 15], depth: {from: 45, to: 90, step: 5}}
      let:
        z: (depth - m) / sd
        within: 68 if z = 1 else 95
      where: z = 1 or z = 2
      answer: (100 - within) / 2
      tolerance: 0.5
      mistakes:
        - {answer: 100 - within, why: That is both tails. Only one of them is the deep one.}
        - {answer: within, why: That is the middle of the bell. The tails are what is left.}
        - {answer: (100 + within) / 2, why: Those are the dives that are less deep.}
      steps:
        - That is {z} SD above the mean, and about {within}% lie within {z} SD.
        - The two tails share the rest, so each has (100 − {within}) / 2 = {answer}
    tags: [normal, problem]

  - id: place-the-tail
    topic: bell
    question: The mean is {m} m and the SD is {s} m. Put the cut where the z-score is {target}.
    given: {m: [40, 45, 55, 60], s: [8, 12, 15], target: [-2, -1, 1, 2]}
    goal: z = target
    why: Start at the mean, and go {target} times {s} m.
    example: {name: bell, centre: '{m}', sd: '{s}', cut: '{m}', show: [chart], controls: [cut]}
    tags: [normal, challenge]

  - id: lower-mean-more-extremes
    topic: bell
    question: 'True or false: a diver with a lower mean depth can make more of the very deep dives.'
    choices: ['True', 'False']
    answer: 'True'
    why:
      'False': With a larger SD his bell is wider, and its tail can reach further.
    example:
      name: two-bells
      show: [chart, sentence]
      controls: [sd]
      try: Widen Bo's bell until he reaches the squid more often than Pip.
      goal: bo_deep > pip_deep
    tags: [normal, spot-the-error]

  # Samples wobble

  - id: standard-error
    topic: wobble
    question: Explain the standard error to a five year old.
    answer: |
      Weigh a few penguins, and guess how heavy penguins are. Tomorrow you pick different ones, and
      your guess is a bit different. The standard error is how much your guess wobbles from day to
      day. Weigh more penguins, and it wobbles less.
    points: [It is how much the guess changes from sample to sample, Bigger samples wobble less]
    details: The standard deviation of a sample's mean, over all the samples that could be drawn.
    formula: \text{SE} = \frac{\sigma}{\sqrt{n}}
    example:
      name: sample-means
      show: [chart, sentence]
      controls: [n, draw-again]
      try: Weigh enough penguins a day to bring the wobble under 0.15 kg.
      goal: wobble < 0.15
    tags: [sampling, eli5]

  - id: sd-or-se
    topic: wobble
    question: How does the standard error differ from the standard deviation?
    answer: >-
      The SD is the spread of **single values**. The SE is the spread of **a sample's mean**, and
      only it shrinks as the sample grows.
    example:
      name: sample-means
      show: [chart, working]
      controls: [n]
      try: Find the sample size at which the SE is the SD.
      goal: n = 1
    tags: [sampling]

  - id: se-by-hand
    topic: wobble
    question: Weights have an SD of {sd} g. What is the standard error of the mean of {n} penguins?
    problem:
      given: {sd: {from: 300, to: 900, step: 60}, n: [4, 9, 16, 25, 36, 100]}
      answer: sd / sqrt(n)
      mistakes:
        - {answer: sd / n, why: You divided by n. Divide by its square root.}
        - {answer: sd, why: That is the spread of single penguins. A mean wobbles less.}
      steps:
        - √{n} = {sqrt(n)}
        - SE = {sd} / {sqrt(n)} = {answer}
    tags: [sampling, problem]

  - id: how-many-more
    topic: wobble
    question: >-
      The mean of {n} penguins has a standard error of {now} g. How many penguins would bring it
      down to {wanted} g?
    problem:
      given: {n: [5, 10, 20, 25], now: [120, 180, 240], wanted: [30, 40, 60]}
      let: {times: now / wanted}
      where: now % wanted = 0
      answer: n * times^2
      mistakes:
        - {answer: n * times, why: The SE falls only with the square root of n.}
      steps:
        - The SE must be {times} times smaller, so √n must be {times} times larger.
        - n = {n} × {times}² = {answer}
    tags: [sampling, problem]

  - id: central-limit
    topic: wobble
    question: Single weights are lopsided. What shape do the means of many large samples make?
    choices: [A bell, The same lopsided shape, A flat shape]
    answer: A bell
    why:
      The same lopsided shape: That is so for samples of 1. In large ones the extremes cancel out.
      A flat shape: Means crowd near the true mean, since a far one needs many odd picks at once.
    details: The **central limit theorem**. It needs independent picks, and a finite variance.
    example:
      name: sample-means
      n: 1
      show: [chart]
      controls: [n]
      try: Raise the sample size to 16, and watch the shape.
      goal: n >= 16
    tags: [sampling]

  # Catching the true mean

  - id: confidence-interval
    topic: intervals
    question: Explain a confidence interval to a five year old.
    answer: |
      A fish lies still in muddy water. You cannot see it, so you drop a net where you think it is.
      A wide net catches it nearly every time, and a small net often misses. A confidence interval
      is a net for a number that you cannot see.
    points: [It is a range around a guess, Such ranges catch the truth most of the time]
    details: >-
      A range made from a sample by a method that covers the true value in a stated share of
      samples. The formula is for 95%, with a known SD.
    formula: \text{interval} = \bar{x} \pm 1.96 \frac{\sigma}{\sqrt{n}}
    example:
      name: intervals
      z: 50%
      show: [chart, sentence]
      controls: [z, draw-again]
      try: Widen the nets until at least 19 of the 20 catch the true mean.
      goal: covered >= 19
    tags: [intervals, eli5]

  - id: what-95-means
    topic: intervals
    question: What does the 95% of a confidence interval for the mean weight count?
    choices:
      - Samples whose interval covers the true mean
      - Penguins whose weight is in the interval
      - Later sample means that land in this interval
    answer: Samples whose interval covers the true mean
    why:
      Penguins whose weight is in the interval: It is about the mean. Single penguins vary far more.
      Later sample means that land in this interval: It is off centre too, so fewer tend to.
    example:
      name: intervals
      show: [chart, sentence]
      controls: [draw-again]
      try: Draw again a few times. What moves, and what stays still?
      reveal: The intervals move. The true mean never does.
    tags: [intervals]

  - id: interval-by-hand
    topic: intervals
    question: >-
      {n} penguins have a mean weight of {m} g, and the SD of weights is known to be {sd} g. Give
      the two ends of the 95% confidence interval.
    problem:
      given: {n: [16, 25, 100], m: {from: 3800, to: 4600, step: 100}, sd: [400, 600, 800]}
      let:
        se: sd / sqrt(n)
        margin: 1.96 * se
      answer: [m - margin, m + margin]
      tolerance: 1
      mistakes:
        - {answer: [m - se, m + se], why: One SE each way covers only 68%. Take 1.96 of them.}
        - {answer: [m - 1.96 * sd, m + 1.96 * sd], why: That is for single penguins. Use the SE.}
        - {answer: [m - 2 * se, m + 2 * se], why: 'Nearly: 2 is the rough figure. Use 1.96.'}
      steps:
        - SE = {sd} / √{n} = {se}
        - margin = 1.96 × {se} = {margin}
        - '{m} ± {margin} gives {answer}'
    tags: [intervals, problem]

  - id: narrower-interval
    topic: intervals
    question: What makes a confidence interval narrower?
    choices: [A bigger sample, Less confidence, More confidence, A larger SD]
    answer: [A bigger sample, Less confidence]
    why:
      More confidence: To miss less often, it must be wider.
      A larger SD: Penguins that differ more make the mean wobble more.
    example:
      name: intervals
      show: [chart, sentence]
      controls: [z, n]
      try: Bring the reach under 0.1 kg. What did it cost?
      goal: margin < 0.1
    tags: [intervals]

  - id: sure-and-narrow
    topic: intervals
    question: Be at least 95% confident, with a margin under {most} kg.
    given: {most: [0.2, 0.3, 0.4]}
    goal: z >= 1.96 and margin < most
    why: A bigger sample makes an interval narrower without making it miss more often.
    example: {name: intervals, z: 80%, n: 4, show: [chart, sentence], controls: [z, n]}
    tags: [intervals, challenge]

  # Was it only luck?

  - id: p-value-of-a-guess
    topic: luck
    question: Explain a p-value to a five year old.
    answer: |
      Pip keeps picking the hand with the fish. Can she smell it, or is she lucky? Let lots of
      penguins play with their noses pegged. The p-value is how often they do at least as well as
      Pip. If they hardly ever do, luck is hard to believe.
    points: [Suppose that it is only luck, It is how often luck does at least as well]
    details: >-
      The chance of a result at least as extreme as the one seen, if the null hypothesis is true.
    example:
      name: luck
      score: 60
      show: [chart, sentence]
      controls: [score]
      try: Find a score that luck matches less than 2% of the time.
      goal: p < 0.02
    tags: [p-value, eli5]

  - id: p-value-in-general
    topic: luck
    question: Define a p-value.
    answer: >-
      The chance of a result **at least as extreme** as the one seen, **if the null hypothesis is
      true**.
    details: Here only high scores count as extreme. A two-sided test counts very low ones too.
    example:
      name: luck
      show: [chart, sentence]
      controls: [score]
      try: Pip got 8. Why do the bars for 9 and 10 count too?
      reveal: Any one exact score can be rare. We ask how often luck does at least as well.
    tags: [p-value]

  - id: p-is-not-belief
    topic: luck
    question: 'True or false: p = 0.01 means a 1% chance that Pip is only guessing.'
    choices: ['True', 'False']
    answer: 'False'
    why:
      'True': It means that 1% of **guessers** do so well. It supposes that she is guessing.
    example:
      name: luck
      score: 90
      show: [chart, sentence]
      controls: []
      try: 1,000 penguins with no sense of smell play. How many get 9 or more?
      reveal: About 11. Each has p near 0.01 or less, and every one of them is guessing.
    tags: [p-value, spot-the-error]

  - id: p-by-hand
    topic: luck
    question: >-
      Pip picks the right one of two hands in {n - 1} of {n} tries. What is the chance of doing at
      least so well by guessing?
    problem:
      given: {n: {from: 3, to: 7}}
      answer: (n + 1) / 2^n
      mistakes:
        - {answer: n / 2^n, why: That is exactly one miss. No miss at all is at least as good.}
        - {answer: (n - 1) / n, why: That is her score. How often does a guesser match it?}
        - {answer: 1 / 2^n, why: That is one way for the tries to go. Count all that are as good.}
      steps:
        - The tries can go 2^{n} = {2^n} ways, all as likely.
        - '{n} ways have one miss, and 1 way has none.'
        - p = {n + 1} / {2^n} = {answer}
    tags: [p-value, problem]

  - id: is-it-significant
    topic: luck
    question: The keeper chose a level of {level}, and then got p = {p}. Is that significant?
    problem:
      given: {level: [0.01, 0.05], p: [0.002, 0.008, 0.02, 0.04, 0.07, 0.3]}
      answer: p < level
      steps:
        - A result is significant when its p-value is under the level.
        - Is {p} under {level}? {answer}
    tags: [p-value, problem]

  - id: more-tries
    topic: luck
    question: Pip still gets {percent}% right, but in {more} tries and not 10. What happens to p?
    given: {percent: [60, 70, 80], more: [20, 30, 40]}
    predict: {set: {tries: '{more}'}, watch: p}
    why: Luck can keep up a good score for a few tries, but seldom for many.
    example: {name: luck, score: '{percent}', show: [chart], controls: [tries]}
    tags: [p-value, challenge]

  # Two jobs for a line

  - id: least-squares
    topic: lines
    question: Explain the least squares line to a five year old.
    answer: |
      Draw a dot for each chick, to show how much it eats. Lay a stick through the dots. It cannot
      touch them all, so wiggle it until the misses are as small as can be. A big miss counts extra.
    points: [A straight line through the dots, 'The misses are least, and big ones count extra']
    details: The line with the least sum of squared residuals.
    formula: \text{SSE} = \sum (y - \hat{y})^2
    example:
      name: fit
      show: [chart, sentence]
      controls: [slope]
      try: Tilt the stick until the squared misses are under 30.
      goal: sse < 30
    tags: [lines, eli5]

  - id: residual-by-hand
    topic: lines
    question: >-
      A line guesses {base} + {slope} × age fish. A chick aged {age} eats {eaten}. What is its
      residual?
    problem:
      given: {base: [1, 2, 3], slope: [2, 3], age: {from: 2, to: 6}, eaten: {from: 4, to: 20}}
      let: {guess: base + slope * age}
      where: 0 < abs(eaten - guess) <= 5
      answer: eaten - guess
      mistakes:
        - {answer: guess - eaten, why: The sign is turned round. It is real minus guess.}
        - {answer: guess, why: That is the guess. How far is the real number from it?}
      steps:
        - guess = {base} + {slope} × {age} = {guess}
        - residual = {eaten} − {guess} = {answer}
    tags: [lines, problem]

  - id: sse-of-residuals
    topic: lines
    question: A line's residuals are {misses}. What is its SSE?
    problem:
      given: {misses: {count: 4, from: -4, to: 4}}
      where: min(misses) < -1 and max(misses) > 0
      answer: sum(misses^2)
      mistakes:
        - {answer: sum(misses)^2, why: 'Square first, and then add, or the misses cancel out.'}
        - {answer: sum(abs(misses)), why: You did not square them.}
        - {answer: mean(misses^2), why: That is their mean. The SSE is their sum.}
      steps:
        - The squares are {misses^2}.
        - They add up to {answer}.
    tags: [lines, problem]

  - id: fit-by-hand
    topic: lines
    question: Move the line until its squared misses add up to less than 32.
    given: {tilted: [0, 0.5, 3.5], lifted: [-2, 4, 6]}
    goal: sse < 32
    why: The best line is 1 + 2 × age. Its misses above and below cancel out.
    example:
      name: fit
      slope: '{tilted}'
      base: '{lifted}'
      show: [chart, sentence]
      controls: [slope, base]
    tags: [lines, challenge]

  - id: what-a-slope-says
    topic: lines
    question: A line guesses a penguin's grams from its flipper's millimetres. What is its slope?
    answer: How many **grams more** it guesses **for each extra millimetre** of flipper.
    example:
      name: scatter
      x: flipper_length_mm
      y: body_mass_g
      show: [chart, sentence]
      controls: [slope, level]
      try: Fit the real penguins. About how many grams go with a millimetre?
      reveal: About 50.
    tags: [lines]

  - id: decision-boundary
    topic: lines
    question: Explain a decision boundary to a five year old.
    answer: |
      Two kinds of penguin stand on a beach, mostly with their own kind. Lay a rope between them.
      When a new penguin comes, look at which side of the rope it stands on, and guess that it is
      that kind.
    points: [A line between two kinds, The side decides the guess]
    details: Where a classifier's prediction changes from one class to another. It may be curved.
    example:
      name: boundary
      show: [chart, sentence]
      controls: [height, tilt]
      try: Lay the rope so that fewer than 5 penguins are on the wrong side.
      goal: wrong < 5
    tags: [lines, eli5]

  # Learning by sliding downhill

  - id: gradient-descent
    topic: downhill
    question: Explain gradient descent to a five year old.
    answer: |
      Pip wants to get to the bottom of a snowy valley, but it is too foggy to see. She feels with
      her feet which way is down, and takes a step that way. Then she feels again, and steps again,
      until the ground is flat.
    points: [Feel which way is down, Take a step and repeat]
    details: >-
      Lowers a loss by repeated steps against its gradient. Where there are several valleys, it may
      stop in one that is not the deepest.
    formula: w_{\text{new}} = w - \text{rate} \times \text{gradient}
    example:
      name: downhill
      steps: 0
      show: [chart, sentence]
      controls: [steps]
      try: Step until the loss is under 0.5.
      goal: left < 0.5
    tags: [descent, eli5]

  - id: step-by-hand
    topic: downhill
    question: >-
      The setting is {w}, the gradient there is {gradient}, and the learning rate is {rate}. What is
      the setting after one step of gradient descent?
    problem:
      given: {w: {from: 1, to: 9}, gradient: [-8, -6, -4, 4, 6, 8], rate: [0.1, 0.2, 0.5]}
      answer: w - rate * gradient
      mistakes:
        - {answer: w + rate * gradient, why: That is uphill. Step against the gradient.}
        - {answer: w - gradient, why: You left out the learning rate.}
      steps:
        - rate × gradient = {rate} × {gradient} = {rate * gradient}
        - '{w} - {rate * gradient} = {answer}'
    tags: [descent, problem]

  - id: rate-too-large
    topic: downhill
    question: In gradient descent, the loss grows with every step. What is the likely cause?
    choices: [The learning rate is too large, The learning rate is too small, Too few steps]
    answer: The learning rate is too large
    why:
      The learning rate is too small: Then the loss would fall, but slowly.
      Too few steps: More steps like these would only make it worse.
    example:
      name: downhill
      rate: 0.8
      show: [chart, sentence]
      controls: [rate]
      try: Make the ball end higher than its start, where the loss was 16.
      goal: left > 16
    tags: [descent]

  - id: steps-shrink
    topic: downhill
    question: 'True or false: with a small, fixed learning rate, steps get shorter near the bottom.'
    choices: ['True', 'False']
    answer: 'True'
    why:
      'False': A step is the rate times the gradient, and a smooth valley flattens at the bottom.
    example:
      name: downhill
      show: [chart]
      controls: [steps]
      try: Take 8 steps, and look at the gaps between the dots.
      goal: steps >= 8
    tags: [descent, spot-the-error]

  - id: choose-a-rate
    topic: downhill
    question: You have {count} steps. Find a learning rate that brings the loss under 0.05.
    given: {count: [2, 3, 4], start: [0.05, 0.1, 1, 1.05]}
    goal: left < 0.05
    why: Too small a rate crawls, and too large a rate leaps from side to side.
    example:
      name: downhill
      steps: '{count}'
      rate: '{start}'
      show: [chart, sentence]
      controls: [rate]
    tags: [descent, challenge]
