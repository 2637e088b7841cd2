"""What every interactive panel is made of."""
