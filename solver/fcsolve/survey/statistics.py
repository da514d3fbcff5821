"""Moved; this name goes once the scripts have switched."""

from fcsolve.survey.results import Z_95 as Z_95
from fcsolve.survey.results import wilson_interval as wilson_interval
