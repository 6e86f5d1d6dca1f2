"""What every other room uses: arrays, errors, checks, cards, results and the job."""
