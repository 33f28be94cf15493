"""The referee's screen: questions, the guide, topics, positions and the table's own decisions."""
