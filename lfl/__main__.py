from lfl.cli.main import main

main()
