"""How functions become machine code, and the loop that runs them. Games import none of this."""
