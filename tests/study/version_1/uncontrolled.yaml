texts: {first: first.txt, second: second.txt}
landmarks: [{id: rye, wordings: rye}]
