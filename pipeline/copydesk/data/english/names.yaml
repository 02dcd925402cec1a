# Names that have no capital to mark them. english/lists.py explains the keys.

identifiers:
  about: Names that stop working if a word in them changes.
  case: exact
  patterns:
    - '\[\[[^\[\]\n]{1,200}\]\]'                                    # a wiki link
    - '(?:[@#]|--|:(?=[\w-]+:))[A-Za-z][\w-]*'                      # a handle, hashtag, flag or :emoji:
    - '(?:[.~]{0,2}|[\w-]++(?:[./\\][\w-]++)+?)[/\\]\w[\w./\\-]*(?<!\.)'  # a path
    - '\w++(?:(?:\.\w++)*+\(\)|(?:::|=)\w+)'                        # a function, or a setting
  finds: ['[[Home page]]', '@okafor', --force, ./src/main, run(), mode=fast]
  ignores: [It is plain prose.]

symbols:
  about: An address, a file name, a flag or the like, which a style fix must keep as it is.
  case: exact
  patterns: ['[\w-]+(?:[.@][\w-]+)*[.@][a-z]{2,}', '(?<!\S)--\w[\w-]*', '[A-Z](?:\+\+|#)']
  finds: [help@example.org, setup.py, --force, C++]
  ignores: [It rained. We left.]
