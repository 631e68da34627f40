"""The tables of the run, which joins the games."""
