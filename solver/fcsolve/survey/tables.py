"""Moved; this name goes once the scripts have switched."""

from fcsolve.survey.reporting.tables import TextTable as TextTable
from fcsolve.survey.reporting.tables import comparison_table as comparison_table
from fcsolve.survey.reporting.tables import interval_text as interval_text
from fcsolve.survey.reporting.tables import rate_text as rate_text
from fcsolve.survey.reporting.tables import row_titles as row_titles

Table = TextTable
