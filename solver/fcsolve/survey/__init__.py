"""Decides many deals and counts the verdicts.

api           run_survey and read_survey; start here
choosing/     which deals: a range, a list, a sample, shuffles or boards
measures      what is found out about each: the verdict, and whatever else is asked for
running/      hands the deals to threads or to Dask, and gathers the answers in chunks
storing/      the chunks as a directory of Parquet files, as CSV or as an Arrow table
reporting/    adds the chunks up into the results, and shows those as text and plots
"""
