"""The scenes. `contract` says what one is, and `registry` lists them."""
