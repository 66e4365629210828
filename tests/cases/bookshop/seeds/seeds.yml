version: 2

seeds:
  - name: customers
    columns:
      - name: email
        config:
          meta:
            pii: email
      - name: full_name
        config:
          meta:
            pii: name

  - name: orders
    columns:
      - name: card_number
        config:
          tags: [pci]
