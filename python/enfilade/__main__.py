from enfilade.cli.app import main

main()
