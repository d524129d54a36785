"""The room: a small server for the phones of a class, and the file that it shares with its lesson."""
