"""Moved; this name goes once the scripts have switched."""

from fcsolve.survey.reporting.plots import BLUE as BLUE
from fcsolve.survey.reporting.plots import COLOURS as COLOURS
from fcsolve.survey.reporting.plots import GREEN as GREEN
from fcsolve.survey.reporting.plots import GREY as GREY
from fcsolve.survey.reporting.plots import MARKERS as MARKERS
from fcsolve.survey.reporting.plots import RED as RED
from fcsolve.survey.reporting.plots import figure as figure
