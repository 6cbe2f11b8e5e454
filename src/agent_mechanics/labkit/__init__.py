"""What every lab shares: grading and the report.

The modules that a lab needs are joined into one file for its page and its download. So their
top-level names must not clash, and they import late what only a computer needs, to start faster.
"""
