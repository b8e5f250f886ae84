from arkadia_server.cli.main import main

main()
