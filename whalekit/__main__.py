from whalekit.cli import main

main()
