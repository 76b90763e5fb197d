"""The networks: their weights, their model cards, and the recipes that rebuild them."""
