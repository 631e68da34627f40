"""The tables as a spreadsheet, and back."""
