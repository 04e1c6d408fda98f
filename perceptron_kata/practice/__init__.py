"""The exercises: handed out as a folder or a notebook, graded, and explained.

course, guides/             what the exercises are, and all that belongs to each
folder, notebook, kernel    what a learner is handed
handin, submission, process what is handed back, and running it from the top
limits, trials, grader      whether one answer is right
causes, edits               why it is not
feedback, blackboard        what the learner reads
gradebook                   what the teacher reads
"""
