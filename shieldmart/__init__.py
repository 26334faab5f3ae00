"""What a probabilistic guardrail buys and costs. Only the names in this module are public."""

from shieldmart.installation import PROJECT

# runner/ and plots/ are imported as shieldmart.runner and shieldmart.plots, so they claim no common name.
# The two links in a checkout show the same to editors and type checkers.
__path__.append(str(PROJECT))
