"""The frozen values that every other package shares: cards, words, events and rulings."""
