"""What every game shares: the game protocol, rules with origins, the ledger, errors and display."""
