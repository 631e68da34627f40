"""How lands look: their colours, props and weather, and the picture of each."""
