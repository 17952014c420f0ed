from promptgrove.cli.main import main

main()
