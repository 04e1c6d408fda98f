"""`check` and `Audit`: a learner's weights and a problem give a finding, and that a report.

1. Where the answer is known, compare with it: homework.py.
2. Pass on any reading. A whole chain of legal steps does not arise by chance.
3. Accuse only on a plain reading, and otherwise ask.

verdict.py applies the last two. It stands on printed.py and tracks.py, which find the weights, and
on rules.py and steps.py, which explain them.
"""
