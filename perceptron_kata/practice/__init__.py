"""The exercises: handed out as a folder or a notebook, graded, and explained.

course, guides/             what the exercises are, and all that belongs to each
folder, notebook, kernel    what a learner is handed
handin, submission, process what is handed back, and running it from the top
limits, trials, grader      whether one answer is right
causes, edits               why it is not
feedback, blackboard        what the learner reads
students, gradebook         whose work it is, and what the teacher reads
"""
