from liasse.cli.main import main

raise SystemExit(main())
