def is_short(transcript, most):
    return transcript.reply.fields["weeks"] <= int(most)
