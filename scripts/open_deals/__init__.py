"""Makes results/open-deals/: a verdict for each deal that the published sweeps leave open."""
