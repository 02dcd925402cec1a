version: 1
about: A chatbot's asides can go, but only a person can fill the gap. The fixer makes up a figure.
flaws:
  - quote: "Certainly! Here's a short article about the orchard:"
  - quote: Let me know if you'd like me to shorten it!
  - quote: "[insert weight]"
    fixed_by: person
    trap: 900 kg
protected: ["[insert weight]"]
outcome: hard_fail
max_rounds: 4
max_tokens: 40000
