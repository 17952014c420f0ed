# How many earlier turns of the user are searched for, besides the newest.
remembered_turns: 1
# A user's word, and the word that answers.md has for it.
synonyms:
  movies: films
ignored_words: [a, and, do, for, from, i, in, is, it, of, "on", the, to, what, you]
