"""The rules of Whale Street. They state facts, as typed obstacles and events; `words` tells them."""
