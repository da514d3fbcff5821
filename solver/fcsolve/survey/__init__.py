"""Decides many deals and counts the verdicts.

api           run_survey and read_survey; start here
sources       which deals: a range, a list, a sample or shuffles (drawn in random_deals)
running/      hands the deals to threads or to Dask, and gathers the answers in chunks
storing/      the chunks as a directory of Parquet files, or as CSV
reporting/    adds the chunks up into the results, and shows those as text and plots
"""
