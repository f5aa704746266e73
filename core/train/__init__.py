"""Makes the weights in core/models. Never needed to build or run thence."""
