"""Moved; this name goes once the scripts have switched."""

from fcsolve.survey.reporting.plots import draw_rates_against as draw_rates_against
from fcsolve.survey.reporting.plots import plot_rates as plot_rates
