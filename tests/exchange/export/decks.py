EVERY_KIND = r"""
name: Every kind
cards:
  - id: basic
    question: What is **recall**, if a < b & <b>c</b>?
    answer: It is $\frac{TP}{TP + FN}$
    details: |
      - one
      - two
    formula: x^2 < y
    code: |2
        indented = 1 < 2
      print(indented)
    example: {name: confusion-matrix, focus: recall}
    tags: [metrics, two words]
  - question: perro
    answer: dog
    reverse: true
  - cloze: 'CART makes {{c1::binary::how many}} splits, at {{c3::$\frac{a}{b^{2}}$}}.'
  - question: A node that is not split
    answer: '*leaf*'
    accept: [leaf node, terminal node]
  - question: '=SUM(A1:A2)'
    answer: '-1'
    accept: []
  - question: Which is 1 - specificity?
    choices: [FPR, Recall, "Precision, or PPV"]
    answer: FPR
  - question: Work out precision.
    problem: precision
  - question: A car goes {km} km in {hours} hours. How fast?
    problem:
      given: {km: {from: 40, to: 400, step: 10}, hours: [2, 4, 5]}
      where: km / hours <= 130
      answer: km / hours
      steps: ["speed = {km} / {hours} = {answer}"]
  - question: Area of a square
    answer: side squared
    example: {name: formula, given: {side: {from: 1, to: 9}}, answer: side * side}
"""

TAUGHT = r"""
topics:
  - id: sums
    lesson:
      - say: Two and two make four.
cards:
  - question: Explain $\newcommand{\R}{\mathbb{R}}$ adding.
    topic: sums
    answer: Putting together.
    points: ['It works in $\R$', '=no order', 12]
    why: Heaps <b>grow</b>.
  - question: Two and two?
    choices: [Four, Five]
    answer: Four
    why: {Five: That is one too many.}
  - question: Reach {aim}.
    example: {name: formula, given: {x: {from: 0, to: 9}}, answer: 2 * x, x: 0, show: [chart]}
    goal: answer = aim
    given: {aim: [2, 4, 6]}
    where: aim > 2
  - question: Now x grows.
    example: {name: formula, given: {x: {from: 0, to: 9}}, answer: 2 * x, x: 0, controls: []}
    predict: {set: {x: 5}, watch: answer}
    why: Twice more is more.
"""
