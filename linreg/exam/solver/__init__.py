"""How `solve` goes from a problem's lines to its answers. Read the files in this order.

reading, printouts      the lines, and pasted tables, as givens and questions
layout, vocabulary      which predictors the model has, and which quantity each name means
quantities, equations   the unknowns, and the course's formulas bound to them
relations, sums         which formulas tie which quantities together
rearranging, linear     one equation solved for any one unknown; several solved together
facts, deduction        values, their rounding, and the search for the shortest route
hints, working          what else would settle a question; the steps written out
questions, solution     tests, intervals and predictions; the result
"""
