"""Whom an ability acts on."""
