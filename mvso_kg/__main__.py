from mvso_kg.cli import main

main()
