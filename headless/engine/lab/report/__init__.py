"""What an experiment says and writes: its words, its folder, the CSV and the HTML report."""
