# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC IDENTITY BRIDGING DISCOURSE_DEIXIS REFERENCE NOM_SEM
# newdoc id = house
# sent_id = house-1
1	The	_	_	_	_	_	_	_	_	(EntityID=1|MarkableID=m1|Min=2|SemType=dn	_	_	_	_
2	house	_	_	_	_	_	_	_	_	)	_	_	_	_
3	has	_	_	_	_	_	_	_	_	_	_	_	_	_
4	doors	_	_	_	_	_	_	_	_	(EntityID=2|MarkableID=m2|Min=4|SemType=dn)	(MarkableID=m2|Rel=poss|MentionAnchor=m1|EntityAnchor=1)	_	_	_
5	but	_	_	_	_	_	_	_	_	_	_	_	_	_
6	it	_	_	_	_	_	_	_	_	(EntityID=3-Pseudo|MarkableID=m3|Min=6|SemType=expletive)	_	_	_	_
7	rains	_	_	_	_	_	_	_	_	_	_	_	_	_
8	in	_	_	_	_	_	_	_	_	_	_	_	_	_
9	it	_	_	_	_	_	_	_	_	(EntityID=1|MarkableID=m4|Min=9|SemType=do)	_	_	_	_
9.1	there	_	_	_	_	_	_	_	_	(EntityID=1|MarkableID=m5|SemType=do)	_	_	_	_

