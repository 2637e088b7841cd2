"""What a learner is told about their answers."""
