project('example', 'c')

outcomes = executable('outcomes', '../common/outcomes.c')
foreach outcome : ['passes', 'fails', 'asserts', 'crashes', 'hangs']
  test(outcome, outcomes, args: outcome, timeout: 100)
endforeach
