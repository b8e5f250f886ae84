"""One module a kind of roll. `interface.py` says what each holds, and `registry.py` lists them."""
