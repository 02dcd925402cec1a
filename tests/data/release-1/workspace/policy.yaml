providers:
  anthropic: {key_env: COPYDESK_TEST_KEY}
judge:
  runs: 3
tells:
  rules:
    - id: reach-out
      phrases: [reach out to]
      points: 20
      why: We say what people do.
