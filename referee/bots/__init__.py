"""Players in software, the cards that they hold, and secret rules tried out on them."""
