"""Whole web pages."""
