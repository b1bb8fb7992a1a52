from langid_ngram.cli import main

main()
