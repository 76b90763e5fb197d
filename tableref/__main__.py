from tableref.cli import main

main()
