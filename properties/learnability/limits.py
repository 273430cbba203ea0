def in_the_end(confirmation, question):
    pass
